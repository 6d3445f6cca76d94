; ap-gain: new amounts for the three ways in which a hero earns AP.
;
; Source of the guards: legend-of-legaia-re at ee28999d, crates/patcher/src/spirit_ap.rs and
; damage_ap.rs.

#import action_ap, spirit_ap, spirit_ap_boost_1, spirit_ap_boost_2, damage_ap

; Any action earns 8; Spirit earns 32 instead.
#patch battle:801E5D68 was 24030008
    li v1, action_ap
#guard battle:801E5D7C was 24020004 14620002
#patch battle:801E5D84 was 24020020
     li v0, spirit_ap
#guard battle:801E5D88 was A2620224

; The gauge's animation works Spirit's gain out again: plain, and with either AP Boost.
#guard battle:801E5318 was 96650170
#patch battle:801E5320 was 24A20020
    addiu v0, a1, spirit_ap
#patch battle:801E536C was 24A20028
     addiu v0, a1, spirit_ap_boost_2
#patch battle:801E5378 was 24A20023
     addiu v0, a1, spirit_ap_boost_1

; Damage earns its share of full HP, times 100. The game multiplies by shifts and adds, once for
; magic and once for blows, with loads woven in between. Those stay where they are.
#patch battle:801DE1C8 was 00031040 00431021 000210C0 00431021
    ori v0, zero, damage_ap
    multu v1, v0
    mflo v0
    nop
#guard battle:801DE1D8 was 9623014E
#patch battle:801DE1DC was 00021080
    nop
#guard battle:801DE1E0 was 0043001B

#guard battle:801EDB74 was 10400002
#patch battle:801EDB78 was 00041040
     ori v0, zero, damage_ap
#patch battle:801EDB80 was 00441021 000210C0
    multu a0, v0
    mflo v0
#guard battle:801EDB88 was 8D050000
#patch battle:801EDB8C was 00441021
    nop
#guard battle:801EDB90 was 94A3014E
#patch battle:801EDB94 was 00021080
    nop
#guard battle:801EDB98 was 0043001B
