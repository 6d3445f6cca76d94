//! RAM and memory cards, with the BIOS's file calls.

use std::collections::BTreeMap;

use super::{BLOCK, Card, Cpu, Ram, reg};

const BIOS_B: u32 = 0xB0;
const OPEN: u32 = 0x32;
const READ: u32 = 0x34;
const WRITE: u32 = 0x35;
const CLOSE: u32 = 0x36;
const RENAME: u32 = 0x44;
const ERASE: u32 = 0x45;
const CREATE: u32 = 0x200;
const FAILED: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Console {
    pub ram: Ram,
    /// The card in each port, if there is one.
    pub cards: [Option<Card>; 2],
    /// By handle: the port, and the bytes of its card that the file has left.
    open: BTreeMap<u32, (usize, std::ops::Range<usize>)>,
}

impl Console {
    /// The address that a call made by a test returns to.
    pub const CALLER: u32 = 0x8000_1000;

    /// Runs until one of `stops`, and returns which.
    ///
    /// # Panics
    /// On a CPU fault, or if the code fails to hand back a register that it must.
    pub fn run(&mut self, cpu: &mut Cpu, stops: &[u32]) -> u32 {
        self.run_calling(cpu, stops, &[], |_, _| {})
    }

    /// Runs until `stop`. Each call of one of `stubs` is shown to `called`, and returns at once.
    pub fn run_with_stubs(
        &mut self,
        cpu: &mut Cpu,
        stop: u32,
        stubs: &[u32],
        called: impl FnMut(&Ram, &Cpu),
    ) {
        self.run_calling(cpu, &[stop], stubs, called);
    }

    fn run_calling(
        &mut self,
        cpu: &mut Cpu,
        stops: &[u32],
        stubs: &[u32],
        mut called: impl FnMut(&Ram, &Cpu),
    ) -> u32 {
        let preserved = |cpu: &Cpu| reg::PRESERVED.map(|register| cpu.regs[register]);
        let before = preserved(cpu);
        loop {
            match cpu.run(&mut self.ram, &[stops, stubs, &[BIOS_B]].concat()) {
                Ok(BIOS_B) => self.bios(cpu),
                Ok(stub) if stubs.contains(&stub) => {
                    called(&self.ram, cpu);
                    cpu.return_from_stub(&mut self.ram, 0);
                }
                Ok(stop) => {
                    assert_eq!(preserved(cpu), before, "saved registers, at {stop:08X}");
                    return stop;
                }
                Err((at, fault)) => panic!("{fault:X?} at {at:08X}"),
            }
        }
    }

    /// A CPU about to enter a routine from [`Self::CALLER`].
    pub fn calling(routine: u32, a0: u32, a1: u32) -> Cpu {
        let mut cpu = Cpu::new(routine);
        (cpu.regs[reg::A0], cpu.regs[reg::A1], cpu.regs[reg::RA]) = (a0, a1, Self::CALLER);
        cpu
    }

    /// The BIOS has few handles, and stops the console when they run out.
    pub fn open_files(&self) -> usize {
        self.open.len()
    }

    /// Calls function `number` of the BIOS, as the game does through a stub that no hook touches.
    pub fn call_bios(&mut self, number: u32, [a0, a1, a2]: [u32; 3]) -> u32 {
        match number {
            OPEN => self.open_file(a0, a1).unwrap_or(FAILED),
            READ | WRITE => self.transfer(number, a0, a1, a2 as usize).map_or(FAILED, |()| a2),
            CLOSE => self.open.remove(&a0).map(|_| a0).expect("the file is open"),
            RENAME => {
                let ((port, old), (same_port, new)) = (self.path(a0), self.path(a1));
                assert_eq!(port, same_port, "a file stays on its card");
                self.card(port).and_then(|card| card.rename(&old, &new)).is_some().into()
            }
            ERASE => {
                let (port, name) = self.path(a0);
                self.card(port).and_then(|card| card.erase(&name)).is_some().into()
            }
            other => panic!("BIOS function B({other:X}) is not modelled"),
        }
    }

    fn bios(&mut self, cpu: &mut Cpu) {
        let arguments = [0, 1, 2].map(|index| cpu.regs[reg::A0 + index]);
        let result = self.call_bios(cpu.regs[reg::T1], arguments);
        cpu.return_from_stub(&mut self.ram, result);
    }

    fn card(&mut self, port: usize) -> Option<&mut Card> {
        self.cards[port].as_mut().filter(|card| card.is_in())
    }

    fn path(&self, address: u32) -> (usize, String) {
        let path = self.ram.string(address);
        let (device, name) = path.split_once(':').expect("a path names its device");
        let port = ["bu00", "bu10"].iter().position(|&known| known == device);
        (port.expect("the device is a memory card"), name.to_owned())
    }

    fn open_file(&mut self, path: u32, mode: u32) -> Option<u32> {
        let (port, name) = self.path(path);
        let card = self.card(port)?;
        assert_eq!(mode >> 16, u32::from(mode & CREATE != 0), "a new file takes one block");
        let block = if mode & CREATE != 0 { card.create(&name) } else { card.find(&name) }?;
        let handle = (2..).find(|handle| !self.open.contains_key(handle))?;
        self.open.insert(handle, (port, block * BLOCK..(block + 1) * BLOCK));
        Some(handle)
    }

    fn transfer(&mut self, number: u32, handle: u32, buffer: u32, len: usize) -> Option<()> {
        let (port, left) = self.open.get_mut(&handle).expect("the file is open");
        let at = left.start;
        assert!(len <= left.len(), "the transfer runs past the file's end");
        left.start += len;
        let card = self.cards[*port].as_mut().filter(|card| card.is_in())?;
        if number == WRITE {
            return card.write(at, self.ram.read(buffer, len));
        }
        self.ram.write(buffer, &card.bytes()[at..][..len]);
        Some(())
    }
}
