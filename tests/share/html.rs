//! The HTML spoiler: as a file, and in a browser.

use std::process::Command;

use rgpatch::model::{EnemyId, ItemKind};
use rgpatch::rules::GameId;

use crate::assert_has;
use crate::support::{Folder, path_from, retail_ff1, run, sample_patcher};

#[test]
fn the_page_is_one_closed_file_that_holds_the_whole_game() {
    for &game in GameId::ALL {
        let (folder, patcher) = (Folder::with_sample(game), sample_patcher(game));
        folder.ok("--seed 1 --enemizer --preset hard --spoiler html in a.bps");
        let page = folder.text("a.spoiler.html");
        for section in
            ["where", "chests", "shops", "enemies", "formations", "areas", "rules", "notes"]
        {
            assert_has(&page, &[&format!("<details id=\"{section}\">")]);
        }
        for unwanted in [" open>", "http:", "https:", "src=", "href="] {
            assert!(!page.contains(unwanted), "{unwanted}");
        }
        let world = run(patcher, "seed = 1; enemizer = true; preset = 'hard'").plan.world;
        assert_eq!(page.matches("<dl class=\"stats\">").count(), world.enemies.len());
        assert_eq!(page.matches("class=\"hit area\"").count(), world.areas.len());
        let pictures = if game == GameId::Ff1 { world.enemies.len() } else { 0 };
        assert_eq!(page.matches("data:image/png").count(), pictures);
    }
}

#[test]
fn a_mode_shows_its_stages_and_not_the_story() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--mode boss-rush --spoiler html in a.bps");
    let page = folder.text("a.spoiler.html");
    assert_has(&page, &["<summary>stage 1: ", "id=\"enemies\""]);
    assert!(!page.contains("id=\"chests\""));
}

#[test]
fn seed_text_and_pack_names_stay_text() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("p&q'/mine.toml", crate::codes::PACK);
    folder.ok("--seed </title><marquee>\"x --pack p&q' --spoiler html in a.bps");
    let page = folder.text("a.spoiler.html");
    assert!(!page.contains("<marquee") && !page.contains("p&q"));
    assert_has(&page, &["&lt;/title&gt;&lt;marquee&gt;&quot;x", "p&amp;q"]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_retail_enemy_has_a_picture_of_its_size_and_colours() {
    let game = retail_ff1().game();
    let picture = |id| game.picture(id, game.world().enemies[id].look.unwrap()).unwrap();
    for (id, enemy) in game.world().enemies.iter() {
        let picture = picture(id);
        let lit = picture.pixels.iter().filter(|&&pixel| pixel != 0).count();
        assert!(lit * 10 > picture.pixels.len(), "{}", enemy.name);
    }
    let [imp, grey_imp, lich, chaos] = [0, 1, 0x77, 0x7F].map(|id| picture(EnemyId(id)));
    assert_eq!(
        [&imp, &lich, &chaos].map(|it| (it.width, it.height)),
        [(32, 32), (64, 64), (112, 96)]
    );
    assert!(imp.pixels == grey_imp.pixels && imp.colours != grey_imp.colours);
}

/// Types into the search box as a player would, and reports what can then be read.
const PLAYER: &str = r#"<script type="module">
const form = document.querySelector("form"), input = form.querySelector("input");
const readable = () => document.querySelector("main").innerText.replace(/\s+/g, " ");
const type = (text) => { input.value = text; input.dispatchEvent(new Event("input")); return readable(); };
const [start, typed] = [readable(), type(QUERY)];
form.requestSubmit();
const [entered, cleared] = [readable(), type("")];
document.documentElement.textContent = ["", start, typed, entered, cleared, ""].join("@@");
</script>"#;

#[test]
#[ignore = "needs RGPATCH_CHROMIUM"]
fn a_search_in_the_browser_gives_one_answer_and_no_other() {
    for &game in GameId::ALL {
        let (folder, patcher) = (Folder::new(), sample_patcher(game));
        let made = run(patcher, "seed = 1");
        let world = &made.plan.world;
        let mut armed =
            world.chests.values().filter(|chest| world.items[chest.item].kind == ItemKind::Weapon);
        let wanted = armed.next().unwrap();
        let other = armed.find(|chest| chest.item != wanted.item).unwrap();
        let [item, other_item] = [wanted, other].map(|chest| &*world.items[chest.item].name);
        let query = serde_json::to_string(&item.to_uppercase()).unwrap();
        let page = made.spoiler.to_html(patcher.game(), &made.plan).unwrap();
        folder.write("page.html", page + &PLAYER.replace("QUERY", &query));

        let mut browser = Command::new(path_from("RGPATCH_CHROMIUM"));
        browser.args(["--headless", "--disable-gpu", "--no-first-run", "--dump-dom"]);
        browser.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        browser.arg(format!("--user-data-dir={}", folder.path("profile").display()));
        // Chromium does not start as root with its sandbox on.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            browser.arg("--no-sandbox");
        }
        let dump =
            String::from_utf8(browser.arg(folder.path("page.html")).output().unwrap().stdout)
                .unwrap();
        let [_, start, typed, entered, cleared, _] = dump.split("@@").collect::<Vec<_>>()[..]
        else {
            panic!("the page's script did not run");
        };
        assert!(!start.contains(item) && !typed.contains(item) && typed.len() < start.len());
        assert_has(entered, &[item, &wanted.name]);
        assert!(!entered.contains(&format!("{} {other_item}", other.name)));
        assert_eq!(cleared, start);
    }
}
