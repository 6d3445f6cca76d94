//! The run block: what a patched image knows of its run. Its layout is in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::binary::{decode, encode};
use crate::games;
use crate::image::Image;
use crate::model::Scale;
use crate::plan::{MAX_RUN_BLOCK_BYTES, Original, Plan, RUN_BLOCK_MAGIC, ResultHash};
use crate::rules::{
    Carried, Dial, GameId, Hook, Knob, Modifier, ModifierSlot, ModifierState, Part, Rules, Seed,
    Setting, Settings,
};
use crate::spoiler::InForce;
use crate::spoiler::{Defaults, migrations};

const FORMAT_VERSION: u8 = migrations::RUN_BLOCK.format();

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunBlock {
    pub logic_version: u16,
    pub result: ResultHash,
    /// Without packs or a carried save, and in a race without seed or secret.
    pub rules: Rules,
    /// Enough for the checker to judge the image without those.
    pub settings: Settings,
    pub edited: bool,
    /// The image that was patched.
    pub original: Original,
}

#[binrw]
#[brw(magic = b"RGPATCH")]
struct StoredBlock {
    format_version: u8,
    logic_version: u16,
    result: [u8; 16],
    #[bw(try_calc = u16::try_from(body.len()))]
    body_len: u16,
    #[br(count = body_len)]
    body: Vec<u8>,
    #[bw(try_calc = u16::try_from(slots.len()))]
    slot_count: u16,
    #[br(count = slot_count)]
    slots: Vec<StoredSlot>,
}

#[binrw]
struct StoredSlot {
    key: u32,
    thousandths: u32,
    active: u8,
    /// A built-in modifier's id is known from its key, and left out.
    #[bw(try_calc = u8::try_from(id.len()))]
    id_len: u8,
    #[br(count = id_len)]
    id: Vec<u8>,
}

/// JSON, so that a later release can add to it.
#[derive(Serialize, Deserialize)]
struct BlockBody {
    game: GameId,
    #[serde(default)]
    original: Original,
    rules: Rules,
    defaults: Defaults,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    knobs: BTreeMap<Knob, Setting>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    dials: BTreeMap<Dial, Scale>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    hooks: BTreeMap<Hook, Scale>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    parts: BTreeSet<Part>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    carried: Option<Carried>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hard: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
}

impl RunBlock {
    pub(super) fn new(plan: &Plan, result: ResultHash, original: &Original) -> Self {
        let public = plan.rules.public();
        let rules = Rules {
            // 42 and 0x2A are one seed, so they must give the same bytes.
            seed: public.seed.as_ref().map(Seed::canonical),
            // A mode may have left these out.
            dungeons: plan.settings.dungeons,
            formations: public.formations && plan.settings.formations,
            shuffle: plan.settings.shuffle.clone(),
            packs: Vec::new(),
            new_game_plus: None,
            modifiers: BTreeMap::new(),
            ..public
        };
        Self {
            logic_version: plan.logic,
            result,
            rules,
            settings: plan.settings.clone(),
            edited: plan.edited,
            original: original.clone(),
        }
    }

    /// The run block of a patched image; `None` for an image that rgpatch has not patched.
    pub fn find(image: &Image) -> Result<Option<Self>> {
        let bytes = (games::back_end_for(image)?.run_block)(image)?;
        bytes.map(|bytes| Self::from_bytes(&bytes)).transpose()
    }

    pub fn summary_line(&self) -> String {
        self.rules.summary_line(&self.settings)
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let settings = &self.settings;
        let body = BlockBody {
            game: settings.game,
            original: self.original.clone(),
            rules: self.rules.clone(),
            defaults: Defaults::of(&self.rules, settings.game),
            knobs: InForce::of(settings).knobs,
            dials: settings.dials.clone(),
            hooks: settings.hooks.clone(),
            parts: settings.parts.clone(),
            carried: settings.carried,
            hard: settings.hard,
            edited: self.edited,
        };
        let slots = settings.modifiers.slots().iter().map(|slot| {
            let is_built_in = Modifier::built_in_ids().any(|id| id == slot.id);
            let id = if is_built_in { Vec::new() } else { slot.id.clone().into_bytes() };
            StoredSlot { key: slot.key, thousandths: slot.value.0, active: slot.active.into(), id }
        });
        let stored = StoredBlock {
            format_version: FORMAT_VERSION,
            logic_version: self.logic_version,
            result: self.result.0,
            body: serde_json::to_vec(&body)?,
            slots: slots.collect(),
        };
        let bytes = encode(&stored)?;
        ensure!(
            bytes.len() <= MAX_RUN_BLOCK_BYTES,
            "the packs define more modifiers than the run block's {MAX_RUN_BLOCK_BYTES} bytes can hold; leave out a pack or some of its files"
        );
        Ok(bytes)
    }

    /// Reads a block from the start of `bytes`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let version = bytes.get(RUN_BLOCK_MAGIC.len()).copied().unwrap_or(0);
        ensure!(
            version <= FORMAT_VERSION,
            "a later rgpatch has patched this image; upgrade to read it, or start from your original dump"
        );
        let damaged = "rgpatch has patched this image and its run block is damaged; start from your original dump";
        let stored: StoredBlock = decode(bytes).ok().context(damaged)?;
        let body =
            migrations::RUN_BLOCK.apply(version, &stored.body).and_then(BlockBody::deserialize);
        let mut body = body.context(damaged)?;
        body.defaults.pin(&mut body.rules, body.game).context(damaged)?;
        let slots = stored.slots.iter().map(|slot| {
            let built_in = Modifier::built_in_ids()
                .find(|id| slot.id.is_empty() && ModifierSlot::key_of(id) == slot.key);
            let id = built_in
                .map_or_else(|| String::from_utf8_lossy(&slot.id).into_owned(), str::to_owned);
            ModifierSlot {
                id,
                key: slot.key,
                value: Scale(slot.thousandths),
                active: slot.active != 0,
            }
        });
        let settings = Settings {
            knobs: body.knobs,
            dials: body.dials,
            hooks: body.hooks,
            parts: body.parts,
            carried: body.carried,
            hard: body.hard,
            modifiers: ModifierState(slots.collect()),
            ..body.rules.switches(body.game)
        };
        Ok(Self {
            logic_version: stored.logic_version,
            result: ResultHash(stored.result),
            rules: body.rules,
            settings,
            edited: body.edited,
            original: body.original,
        })
    }
}
