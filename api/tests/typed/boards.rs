//! Boards of every game, under titles and among comments.

use crate::{GAMES, board, rows};

/// Each game's dealt position, as rows and fields.
fn for_each_deal(check: impl Fn(&dyn Fn(&str) -> Result<String, String>, &str, Vec<&str>, &str)) {
    for info in GAMES.iter() {
        for mode in &info.modes {
            println!("{} {mode}", info.game);
            let clean = board(info.game, mode, None).unwrap();
            let (rows, fields) = clean.split_once(' ').unwrap();
            let read = |text: &str| board(info.game, mode, Some(text));
            check(&read, &clean, rows.split('/').collect(), fields);
        }
    }
}

#[test]
fn a_board_of_any_game_reads_however_it_is_laid_out() {
    for_each_deal(|read, clean, rows, fields| {
        let lines = rows.join("\n");
        let each = |dress: &dyn Fn(usize, &str) -> String| -> String {
            (1..).zip(&rows).map(|(number, row)| dress(number, row) + "\n").collect()
        };
        for text in [
            format!("{}\r{fields}\r", rows.join("\r")),
            format!("\u{feff}\r\n{}\r\n \r\n{}", rows.join("\r\n\r\n"), fields.to_uppercase()),
            format!("# a comment, with turn=9\n{lines} # last row\n{fields} # fields"),
            format!("My favourite level\n==================\n\n{lines}\n{fields}"),
            format!("## Puzzle 12\nSaved on Monday\n{clean}"),
            format!("Exported from a spreadsheet;;\n;;\n{fields}\n{lines}"),
            format!("Уровень\n{lines}\n{}", fields.replace('=', " = ").replace(' ', "\u{a0}")),
            format!("```\n{lines}\n{}\n```", fields.replace('-', "–")),
            format!("'{clean}'"),
            format!("sep=;\n{}{fields}", each(&|_, row| format!("\"{row}\";\u{200b}"))),
            each(&|_, row| format!("|\t{row}\t|")) + fields,
            each(&|number, row| format!("{number}: {row}")) + fields,
        ] {
            assert_eq!(read(&text).as_deref(), Ok(clean), "{text}");
        }
    });
}

#[test]
fn a_mistyped_first_row_is_never_taken_for_a_title() {
    for_each_deal(|read, _, rows, fields| {
        let (first, rest) = (rows[0], format!("{}\n{fields}", rows[1..].join("\n")));
        for first in [
            format!("Q{}", &first[1..]),
            format!("QZ{}", &first[2..]),
            format!("{first}q"),
            first[1..].to_owned(),
            format!("{first} which is the first of the lines"),
            "Q".repeat(rows.last().unwrap().len()),
        ] {
            for title in ["", "My favourite level\n"] {
                let text = format!("{title}{first}\n{rest}");
                assert!(read(&text).is_err(), "{text}");
            }
        }
    });
}

#[test]
fn a_small_board_keeps_short_titles_apart_from_rows() {
    let read = |first: &str| board("gems", "special", Some(&format!("{first}\nGBY\nRGG\nBYR")));
    for title in
        ["Board", "My board", "Level 1", "gems", "Puzzle #7", "col1,col2,col3", "a,b,c", "盤面"]
    {
        assert_eq!(read(title).as_deref(), Ok("GBY/RGG/BYR turn=0 score=0"), "{title}");
    }
    for row in
        ["RhOvQ", "RhRvRx", "oops,R,O", "#N/A,R,O", "#VALUE!,R,O", "Q W E", "trun=3", "Top: OPO"]
    {
        assert!(read(row).is_err(), "{row}");
    }
    assert_eq!(
        read("# mine\nOne").unwrap_err(),
        "line 2: row 1: `n` is no gem; the colours are R O Y G B P; \
         if line 2 is a title, begin it with `#`"
    );
}

#[test]
fn a_fault_under_a_title_is_named_by_its_own_line() {
    let error = board("gems", "classic", Some("My first level\n\nGBY\nRQG\nBYR")).unwrap_err();
    assert_eq!(error, "line 4: row 2: `Q` is no gem; the colours are R O Y G B P");
}

#[test]
fn a_first_column_of_digits_is_a_label_only_under_column_letters() {
    let read = |text: &str| board("samegame", "standard", Some(text)).unwrap();
    assert_eq!(read("Board 7\n1 4 4\n2 5 5"), "144/255 turn=0 score=0");
    assert_eq!(read("a b c\n1 4 4\n2 5 5"), "144/255 turn=0 score=0");
    assert_eq!(read("  a b\n1 4 4\n2 5 5"), "44/55 turn=0 score=0");
    assert_eq!(read("…\n1.."), ".../1.. turn=0 score=0");
}

#[test]
fn the_button_is_no_comment() {
    let dealt = board("halibut", "standard", None).unwrap();
    let clean = format!("##{}", &dealt[2..]);
    let typed = format!("# mine\n## {} # top\n{}", &clean[2..14], clean[15..].replace('/', "\n"));
    assert_eq!(board("halibut", "standard", Some(&typed)), Ok(clean));
}

#[test]
fn a_date_is_a_title_and_a_missing_row_is_an_error() {
    assert_eq!(rows("2031-05-17\n112\n233"), "112/233");
    let skips_a_row = "a b c\n1 G B Y\n2 R G G\n3 B Y R\n5 O P O";
    assert!(board("gems", "classic", Some(skips_a_row)).unwrap_err().starts_with("line 5"));
}

#[test]
fn a_field_without_its_sign_is_never_skipped_as_a_title() {
    for line in [
        "turn: 18",
        "turn 18",
        "Turn: 18",
        "turn,18,",
        "Turn\t18",
        "turn: 18, score: 200",
        "Turn - 18",
    ] {
        let error = board("gems", "classic", Some(&format!("GBY\nRGG\nBYR\n{line}"))).unwrap_err();
        assert!(
            error.contains("line 4: if this is a field, begin it with `turn=`"),
            "{line}: {error}"
        );
    }
    assert!(board("gems", "classic", Some("Turn 18\nGBY\nRGG\nBYR")).is_ok());
}
