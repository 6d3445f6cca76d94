//! A program, not a module: the test beside it links it with the field VM that the user has built.
//!
//! Each request is the flags, the counters, the heroes' levels, an offset, and the 32 bytes of script
//! there. The answer is a line: the offset to go on from, then what the VM asked of the game.

use std::io::Read;

use legaia_engine_vm::field::{FieldCtx, FieldHost, StepResult, step};

const COUNTERS: usize = 512;
const LEVELS: usize = COUNTERS + 8;
const OFFSET: usize = LEVELS + 3;
const SCRIPT: usize = OFFSET + 2;

struct Host {
    request: [u8; SCRIPT + 32],
    asked: String,
    /// The length of the shop that was opened.
    shop: Option<usize>,
}

impl Host {
    fn half(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.request[at], self.request[at + 1]])
    }
}

macro_rules! asks {
    ($($method:ident($($argument:ident: $kind:ty),*) => $words:literal,)*) => {$(
        fn $method(&mut self, $($argument: $kind),*) {
            self.asked += &format!($words);
        }
    )*};
}

impl FieldHost for Host {
    asks! {
        give_item(item: u8) => "give {item}",
        add_money(gold: i32) => "pay {gold}",
        field_interact(_kind: u8, row: u8) => "fight {row}",
        scene_transition_named(scene: &str, _x: u8, _z: u8, _facing: u8) => "enter {scene}",
        op4c_n8_sub2_restore_party_slot(hero: u8) => "heal {hero}",
        op4c_n_c_sub_a_set_slot(index: u8, value: i16) => "counter {index} {value}",
        op4c_n_e_sub_a_call_c7ec() => "game-over",
        system_flag_set(flag: u16) => "set {flag}",
        system_flag_clear(flag: u16) => "clear {flag}",
        set_global_flags(_flags: u32) => "unexpected",
    }

    fn bgm(&mut self, track: u16, purpose: u8) {
        assert_eq!(purpose, 7, "music for a battle");
        self.asked += &format!("music {track}");
    }

    fn party_add(&mut self, hero: u8) -> bool {
        self.asked += &format!("join {hero}");
        true
    }

    fn op4c_n_c_sub_bc_adjust_slot(&mut self, index: u8, amount: i16, subtracts: bool) {
        self.asked += &format!("add {index} {}", if subtracts { -amount } else { amount });
    }

    /// The VM leaves the record to its host. At ee28999d it also resumes inside the record, so the
    /// host says where that ends.
    fn op49_menu_request(&mut self, screen: u8, record: &[u8]) {
        assert_eq!(screen, 0, "a shop");
        let (ids, title) = record[4..].split_at(record[3].into());
        self.asked += &ids.iter().fold("shop".to_owned(), |line, id| format!("{line} {id}"));
        self.shop = title.iter().position(|&byte| byte == 0).map(|len| 4 + ids.len() + len + 1);
    }

    fn system_flag_test(&self, flag: u16) -> bool {
        self.request[usize::from(flag / 8)] & 0x80 >> (flag % 8) != 0
    }

    fn slot_table_read(&self, index: u8) -> i16 {
        self.half(COUNTERS + 2 * usize::from(index)) as i16
    }

    fn op4e_char_level(&self, hero: u8) -> i32 {
        self.request[LEVELS + usize::from(hero)].into()
    }

    fn global_flags(&self) -> u32 {
        0
    }

    fn frame_delta(&self) -> u16 {
        1
    }
}

fn main() {
    let mut request = [0; SCRIPT + 32];
    while std::io::stdin().read_exact(&mut request).is_ok() {
        let mut host = Host { request, asked: String::new(), shop: None };
        let pc = usize::from(host.half(OFFSET));
        let script = [&vec![0; pc], &request[SCRIPT..]].concat();
        let mut context = FieldCtx::default();
        for frames in 1..=1000 {
            let next = match step(&mut host, &mut context, &script, pc) {
                StepResult::Halt { .. } if host.asked.is_empty() && frames < 1000 => continue,
                StepResult::Halt { .. } if !host.asked.is_empty() => pc + host.shop.unwrap_or(0),
                StepResult::Advance { next_pc } | StepResult::Yield { resume_pc: next_pc } => next_pc,
                other => panic!("{other:?} at {:02X?}", &script[pc..]),
            };
            if frames > 1 {
                host.asked += &format!("wait {frames}");
            }
            println!("{next} {}", host.asked);
            break;
        }
    }
}
