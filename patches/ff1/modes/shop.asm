; The modes' shop at the retail pace. ../pace/field/mode_shop.asm is the other.

FAST_PACE = false
#include "shop.inc"
