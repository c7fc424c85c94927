//! Taking position text apart.

use playproof_engine::text::Position;

fn rows(text: &str) -> Vec<String> {
    Position::split(text).unwrap().rows.iter().map(|row| row.text().to_owned()).collect()
}

#[test]
fn rows_end_at_a_slash_or_a_line() {
    for text in ["AB/CD turn=1", "A B\nC D\nturn=1", "A,B/\r\n\r\nC,D turn=1", "AB\rCD"] {
        assert_eq!(rows(text), ["AB", "CD"], "{text}");
    }
}

#[test]
fn a_row_remembers_where_its_cells_were_parted() {
    for text in ["2,16/128,4 turn=1", " 2  16 /\n128; 4\nturn=1"] {
        let rows = Position::split(text).unwrap().rows;
        let words: Vec<Vec<_>> = rows.iter().map(|row| row.words().collect()).collect();
        assert_eq!(words, [["2", "16"], ["128", "4"]], "{text}");
    }
}

#[test]
fn a_list_keeps_its_commas() {
    let mut fields = Position::split("AB Queue=Crate,bed turn=2").unwrap().fields;
    assert_eq!(fields.take("queue", |value| Ok(value.to_owned())), Ok(Some("crate,bed".into())));
    assert_eq!(fields.number("turn", 0..=9, 0), Ok(2));
    assert_eq!(fields.finish(), Ok(()));
}

#[test]
fn a_missing_number_is_not_0() {
    let mut fields = Position::split("12345 ones=0 fours=24").unwrap().fields;
    assert_eq!(fields.optional_number("ones", 0..=5), Ok(Some(0)));
    assert_eq!(fields.optional_number("twos", 0..=10), Ok(None));
    assert!(fields.optional_number("fours", 0..=20).is_err());
}

#[test]
fn an_error_names_the_field_and_its_line() {
    let mut fields = Position::split("AB\nturn=x\nlives=3").unwrap().fields;
    let error = fields.number("turn", 0..=9, 0).unwrap_err();
    assert_eq!(error.to_string(), "line 2: `turn`: `x` is not a whole number from 0 to 9");
    assert_eq!(
        fields.finish().unwrap_err().to_string(),
        "line 3: no field `lives`; the fields are turn"
    );
}
