//! Enemies' pictures, as the battle screen draws them, a map of the overworld, and floors' tiles.

use std::sync::LazyLock;

use serde::Deserialize;

use super::at;
use super::maps::{OVERWORLD_SIDE, TILE_KINDS};
use super::records::{FORMATION_RECORDS, FormationRecord};
use super::rom::{Address, Rom};
use super::terrain::Overworld;
use crate::games::Picture;
use crate::model::{EnemyId, Look};
use crate::text::built_in;

const TILE_SIDE: usize = 8;
const TILE_LEN: usize = 16;
const FORMATION_LEN: usize = 16;
const PAGE_LEN: usize = 0x800;
const PICTURES_PER_PAGE: u8 = 4;
/// By position on a page: the first tile, and the tiles to a side.
pub const POSITIONS: [(usize, usize); 4] = [(0x12, 4), (0x32, 6), (0x22, 4), (0x56, 6)];
/// A fiend's 64 tiles and 16 attribute bytes.
const FIEND_LAYOUT_LEN: usize = 80;

/// Tiles that the game lays out from a table, followed there by four rows of four attribute bytes.
pub struct Mosaic {
    pub at: Address,
    pub columns: usize,
    pub rows: usize,
    /// In tiles, from the corner of the first attribute byte's square.
    pub corner: (usize, usize),
}

impl Mosaic {
    /// Of a record whose enemy fills the screen.
    pub fn of(record: &FormationRecord) -> Self {
        if record.layout() == FormationRecord::CHAOS {
            return Self { at: at::CHAOS_LAYOUT, columns: 14, rows: 12, corner: (2, 2) };
        }
        let at = at::FIEND_LAYOUTS + usize::from(record.pictures % 4) * FIEND_LAYOUT_LEN;
        Self { at, columns: 8, rows: 8, corner: (4, 4) }
    }
}

pub fn picture(rom: Rom, enemy: EnemyId, look: Look) -> Option<Picture> {
    let page = rom.bytes(at::BATTLE_PATTERNS, 16 * PAGE_LEN);
    let page = page.chunks(PAGE_LEN).nth((look.picture / PICTURES_PER_PAGE).into())?;
    let Some(record) = mosaic_record(rom, enemy) else {
        let (first, side) = POSITIONS[usize::from(look.picture % PICTURES_PER_PAGE)];
        return draw(rom, page, &[look.palette], (side, side), |x, y| (first + y * side + x, 0));
    };
    let Mosaic { at, columns, rows, corner } = Mosaic::of(&record);
    let (tiles, attributes) = rom.from(at).split_at_checked(columns * rows)?;
    draw(rom, page, &record.palettes, (columns, rows), |column, row| {
        let (x, y) = (corner.0 + column, corner.1 + row);
        let attribute = attributes[y / 4 * 4 + x / 4] >> ((y & 2) * 2 + (x & 2)) & 3;
        // The screen's palettes 1 and 2 are the battle's two.
        (tiles[row * columns + column].into(), u8::from(attribute == 2))
    })
}

/// The record in which `enemy` fills the screen, if there is one.
pub fn mosaic_record(rom: Rom, enemy: EnemyId) -> Option<FormationRecord> {
    let id = u8::try_from(enemy.0).ok()?;
    let starts = (0..FORMATION_RECORDS).map(|number| at::FORMATIONS + number * FORMATION_LEN);
    let mentions = starts.filter(|&at| rom.bytes(at, FORMATION_LEN).contains(&id));
    let mut records = mentions.filter_map(|at| rom.read::<FormationRecord>(at).ok());
    records.find(|record| record.layout() >= FormationRecord::FIEND && record.enemies[0] == id)
}

/// `tile_at` gives the tile at a column and a row, and which of `palettes` it uses.
fn draw(
    rom: Rom,
    page: &[u8],
    palettes: &[u8],
    (columns, rows): (usize, usize),
    tile_at: impl Fn(usize, usize) -> (usize, u8),
) -> Option<Picture> {
    let (width, height) = (columns * TILE_SIDE, rows * TILE_SIDE);
    let mut pixels = vec![0; width * height];
    for (line, pixels) in pixels.chunks_mut(width).enumerate() {
        for (column, pixels) in pixels.chunks_mut(TILE_SIDE).enumerate() {
            let (tile, palette) = tile_at(column, line / TILE_SIDE);
            let planes = page.chunks_exact(TILE_LEN).nth(tile)?;
            for (pixel, colour) in pixels.iter_mut().zip(colours_in(planes, line % TILE_SIDE)) {
                // Colour 0 of every palette is the screen's black.
                *pixel = if colour == 0 { 0 } else { 4 * palette + colour };
            }
        }
    }
    let numbers =
        palettes.iter().flat_map(|&id| rom.bytes(at::BATTLE_PALETTES + 4 * usize::from(id), 4));
    let mut colours: Vec<_> =
        numbers.map(|&number| COLOURS[usize::from(number) % COLOURS.len()]).collect();
    *colours.first_mut()? = [0; 3];
    Some(Picture { width: width as u32, height: height as u32, pixels, colours })
}

/// One line of a pattern, from the left.
fn colours_in(planes: &[u8], line: usize) -> impl Iterator<Item = u8> {
    let (low, high) = (planes[line], planes[TILE_SIDE + line]);
    (0..8).rev().map(move |bit| (low >> bit & 1) | (high >> bit & 1) << 1)
}

/// A pixel for each square, in the mean colour of its tile.
pub fn overworld(rom: Rom) -> Option<Picture> {
    let mean_colour = |tile: usize| {
        let palette =
            at::OVERWORLD_PALETTE + 4 * usize::from(rom.byte(at::OVERWORLD_ATTRIBUTES + tile) % 4);
        let mut sums = [0; 3];
        for corner in 0..4 {
            let pattern = usize::from(rom.byte(at::OVERWORLD_CORNERS + corner * TILE_KINDS + tile));
            let planes = rom.bytes(at::OVERWORLD_PATTERNS + pattern * TILE_LEN, TILE_LEN);
            for colour in (0..TILE_SIDE).flat_map(|line| colours_in(planes, line)) {
                let rgb = COLOURS[usize::from(rom.byte(palette + colour.into())) % COLOURS.len()];
                sums.iter_mut().zip(rgb).for_each(|(sum, part)| *sum += usize::from(part));
            }
        }
        sums.map(|sum| (sum / (4 * TILE_SIDE * TILE_SIDE)) as u8)
    };
    let (side, colours) = (OVERWORLD_SIDE as u32, (0..TILE_KINDS).map(mean_colour).collect());
    Some(Picture { width: side, height: side, pixels: Overworld::read(rom).ok()?.tiles, colours })
}

fn palette_of(rom: Rom, map: u8, tile: u8) -> usize {
    let tileset = usize::from(rom.byte(at::MAP_TILESETS + map.into()));
    usize::from(rom.byte(at::MAP_ATTRIBUTES + tileset * TILE_KINDS + tile.into()) % 4)
}

/// Whether the tile is hidden until the party is in a room, as those of the first two palettes are.
pub fn is_indoor_tile(rom: Rom, map: u8, tile: u8) -> bool {
    palette_of(rom, map, tile) < 2
}

/// A tile of a floor, with every room open to view.
pub fn floor_tile(rom: Rom, map: u8, tile: u8) -> Picture {
    const SIDE: usize = 2 * TILE_SIDE;
    const PALETTES_LEN: usize = 48;
    const INDOORS: usize = 32;
    let tileset = usize::from(rom.byte(at::MAP_TILESETS + map.into()));
    let line = |y: usize, column: usize| {
        let corner = 4 * tileset + y / TILE_SIDE * 2 + column;
        let pattern = usize::from(rom.byte(at::MAP_CORNERS + corner * TILE_KINDS + tile.into()));
        let planes =
            rom.bytes(at::MAP_PATTERNS + tileset * PAGE_LEN + pattern * TILE_LEN, TILE_LEN);
        colours_in(planes, y % TILE_SIDE)
    };
    let pixels = (0..SIDE).flat_map(|y| line(y, 0).chain(line(y, 1))).collect();
    let start = if is_indoor_tile(rom, map, tile) { INDOORS } else { 0 };
    let palettes = at::MAP_PALETTES + PALETTES_LEN * usize::from(map) + start;
    let palette = palettes + 4 * palette_of(rom, map, tile);
    let colours = rom.bytes(palette, 4).iter().map(|&it| COLOURS[usize::from(it) % COLOURS.len()]);
    Picture { width: SIDE as u32, height: SIDE as u32, pixels, colours: colours.collect() }
}

static COLOURS: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        colours: Vec<[u8; 3]>,
    }
    built_in!("tables/ff1/colours.toml").load::<File>().colours
});
