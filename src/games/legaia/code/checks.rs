//! The code side's self-checks, which tell the owner of a disc whether our facts fit it.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::memory::{Code, padding};
use crate::games::SelfCheck;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::features::FEATURES;
use crate::games::link::{Object, objects_of};
use crate::rules::Rules;
use crate::script;

impl Code<'_> {
    pub fn checks(&self) -> Vec<SelfCheck> {
        let mut checks = Vec::new();
        for object in objects_of("legaia").filter(|object| object.all_guards().next().is_some()) {
            let name = object.name.trim_start_matches("legaia/").replace('_', "-");
            checks.push(SelfCheck::of(format!("hook {name}"), self.check_guards(object)));
        }
        checks.push(SelfCheck::of("hook hardcore", self.check_item_tests()));
        let copies = self.tag_sites().map(|sites| format!("{} copies", sites.len()));
        checks.push(SelfCheck::of("save prefix", copies));
        checks.push(SelfCheck::of("fortress encounters", self.check_fortress()));
        checks.push(SelfCheck::of("room for hooks", self.check_room()));
        for known in &CODE_LAYOUT.arenas {
            let found = self.arena(known.monster).and_then(|arena| {
                let [x, z] = self.door(&arena)?.tile;
                let (scene, row, music) = (&known.scene, arena.row, arena.music);
                Ok(format!("{scene} row {row}, music {music}, entered at tile {x}, {z}"))
            });
            checks.push(SelfCheck::of(format!("stage {}", known.boss), found));
        }
        checks.push(SelfCheck::of("boss-rush scripts", self.check_boss_rush()));
        checks
    }

    pub(super) fn check_guards(&self, object: &Object) -> Result<String> {
        let guards = object.all_guards().sorted().collect_vec();
        let errors = guards.iter().filter_map(|&guard| self.check_guard(guard).err());
        let errors = errors.map(|error| format!("{error:#}")).join("; ");
        ensure!(errors.is_empty(), errors);
        Ok(format!("original code at {:08X}", guards.iter().map(|it| it.address).format(" ")))
    }

    fn check_item_tests(&self) -> Result<String> {
        let site = |&window| Ok(format!("{:08X}", self.item_test(window)?[0].0.0));
        let sites: Vec<_> = CODE_LAYOUT.item_ban.tests.iter().map(site).collect::<Result<_>>()?;
        Ok(format!("tests of the right shape at {}", sites.join(" ")))
    }

    fn check_room(&self) -> Result<String> {
        let found: u32 = self.free_regions().iter().map(|region| region.len).sum();
        let expected: u32 = padding().map(|(_, span)| span.len).sum();
        ensure!(found == expected, "{found} bytes are unused, expected {expected}");
        let routine =
            self.unused_routine().context("the routine that nothing calls is not there")?;
        Ok(format!("{} bytes", found + routine.len))
    }

    fn check_boss_rush(&self) -> Result<String> {
        let rules = Rules { mode: Some("boss-rush".to_owned()), ..Rules::default() };
        let resolved = rules.resolve(&FEATURES)?;
        let program = script::program(&resolved.rules, &resolved.settings)?;
        let mut rewritten = 0;
        for (index, scene) in self.scenes.iter().enumerate() {
            let man = self.direct_scene(index, scene.man, &program, None)?;
            rewritten += usize::from(man.is_some());
        }
        Ok(format!("room in all {rewritten} scenes"))
    }
}
