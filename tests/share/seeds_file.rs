//! Seeds files as people and spreadsheets save them.

use rgpatch::rules::GameId;

use crate::support::Folder;
use crate::{assert_has, utf16};

const BATCH: &str = "batch --seeds-file seeds --format bps --spoiler none --out many in";

#[test]
fn a_list_is_read_as_people_save_it() {
    let folder = Folder::with_sample(GameId::Ff1);
    let text = "# week 1, \"seeds\n one \n\ntwo\t\none\n3";
    for saved in [utf16(text), format!("\u{FEFF}{text}").into(), text.replace('\n', "\r").into()] {
        folder.write("seeds", saved);
        assert_has(&folder.ok(BATCH), &["2 of the file's lines"]);
        assert_eq!(folder.listed("many/manifest.json", "seed"), ["one", "two", "3"]);
    }
}

#[test]
fn a_spreadsheets_file_gives_the_games_of_a_clean_one() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.write("seeds", "1\n2\n\"Hi, all\"\n");
    folder.ok(BATCH);
    assert_eq!(folder.listed("many/manifest.json", "seed"), ["1", "2", "Hi, all"]);
    let manifest = folder.text("many/manifest.json");
    for saved in [
        "1,\n\"2\"\n,\n\"Hi, all\",",
        "Seed\r\n1\r\n2\r\n\"Hi, all\"\r\n",
        "sep=;\n\"Seed no.\";\n;\n1;\n2;\nHi, all;\n",
        ",1,\n,2,\n,\"Hi, all\",\n",
        "Spring cup,\n,\nRunner,Race seed\nAda,1\n\"Bo\nand Cy\",2\nRunner,Race seed\nDee,\"Hi, all\"\nEd,-\nFay,\nTotal,3\n",
        "#\tSEEDS\n7\t1\n8\t2\n9\tHi, all\n",
    ] {
        folder.write("seeds", saved);
        folder.ok(BATCH);
        assert_eq!(folder.text("many/manifest.json"), manifest, "{saved}");
    }
}

#[test]
fn a_file_that_can_be_read_in_two_ways_is_refused_by_its_line() {
    let folder = Folder::with_sample(GameId::Ff1);
    for (saved, cause) in [
        ("1\n\nAda,2\n", "line 3 has several cells"),
        ("seed\nHi, all\n", "line 2 has more cells"),
        ("Semilla\n1\n2\n", "line 1, \"Semilla\", may be a heading"),
        ("apple\nseed\npear\n", "line 2 looks like a heading"),
        ("1\n\"2\n3\n", "line 2: a double quote"),
        ("seed\n1\n\"2\n3\n", "line 3: a double quote"),
        ("1\n1.23457E+11\n", "line 2: \"1.23457E+11\" is a number"),
        ("1.0\n2.0\n", "line 1: \"1.0\" is a number"),
        ("seed\n\"1,000\"\n", "line 2: \"1,000\" is a number"),
        ("1\n#N/A\n", "line 2: #N/A is a spreadsheet's error"),
        ("Seed,\n,\n", "no seed"),
    ] {
        folder.write("seeds", saved);
        assert_has(&folder.refused(BATCH), &[cause]);
    }
}
