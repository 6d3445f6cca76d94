//! What the windows of `patches/ff1/contracts/pages.inc` have room for.

use crate::games::ff1::layout::Room;

pub const TITLE: Room = lines(1);
pub const ENTRY: Room = Room(27, 1);
pub const ROUTE: Room = Room(27, 2);
pub const DISCLOSURE: Room = lines(6);
pub const CARD: Room = lines(3);
pub const FOE: Room = lines(5);
/// The battle's own message box.
pub const MESSAGE: Room = Room(22, 1);
pub const NAME: Room = Room(12, 1);

/// Of a window as wide as the screen.
pub const fn lines(count: usize) -> Room {
    Room(28, count)
}
