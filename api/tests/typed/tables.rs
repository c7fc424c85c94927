//! Boards from spreadsheets and programs.

use crate::{board, is_refused, rows};

#[test]
fn labels_are_no_cells() {
    for text in [
        "row,col1,col2,col3\n1,1,1,2\n2,2,3,3\n3,1,2,2",
        "Level 4,,,\ny,x0,x1,x2\n0,1,1,2\n1,2,3,3\n2,1,2,2\n,,,",
        "#;a;b;c\n1;1;1;2\n2;2;3;3\n3;1;2;2",
        ",A,B,C\n1,1,1,2\n2,2,3,3\n3,1,2,2",
        "| row | a | b | c |\n|---|---|---|---|\n| 1 | 1 | 1 | 2 |\n| 2 | 2 | 3 | 3 |\n| 3 | 1 | 2 | 2 |",
        "row col1 col2 col3\n1 1 1 2\n2 2 3 3\n3 1 2 2",
        "col1,col2,col3\n1,1,2\n2,3,3\n1,2,2",
        "row,col_1,col_2,col_3\n1.0,1.0,1.0,2.0\n2E+00,2,3,3\n3,1.000e+00,2,2",
        "1 112\n2 233\n3 122",
    ] {
        assert_eq!(rows(text), "112/233/122", "{text}");
    }
    assert_eq!(rows("col1,col2\n1,4\n2,4"), "14/24");
}

#[test]
fn what_may_be_labels_or_cells_is_refused() {
    is_refused(",1,2,3\n1,1,1,2\n2,2,3,3", "the first row may name the columns, or be cells");
    is_refused("left,mid,right\n1,4,4\n2,5,5", "the first column may number the rows, or be cells");
    is_refused("row,col1,col2\n,4,4\n2,5,5", "line 2: the first column numbers the rows, but");
    for header in ["col2,col1,row", "col3,col2,col1", "col1,col2,total"] {
        is_refused(&format!("{header}\n1,1,2\n2,3,5"), "line 1: the header shows");
    }
    is_refused("row,a,b\n2,4,4\n1,5,5", "line 2: the first column numbers the rows, but");
}

#[test]
fn an_empty_cell_of_a_table_is_an_empty_cell() {
    for delimiter in [",", ";", "\t"] {
        let table = |text: &str| text.replace(',', delimiter);
        assert_eq!(rows(&table(",,\n,,\n1,2,2\n1,3,3")), ".../.../122/133");
        assert_eq!(rows(&table("\"\",2,\"\"\n1,2,\"\"")), ".2./12.");
        assert_eq!(rows(&table("1,,\n1,2,2\nturn=0,,")), "1../122");
        is_refused(&table("1,,3\n2,,3\n1,,2"), "not settled");
        is_refused(&table("1,,2\n,3,1"), "not settled");
    }
    assert_eq!(rows("1,,/1,2,2"), "1../122");
    let error = board("gems", "classic", Some("G,B,Y\nR,,G\nB,Y,R")).unwrap_err();
    assert!(error.starts_with("line 2") && error.contains("an empty cell of a table"), "{error}");
}

#[test]
fn an_empty_column_that_the_header_names_is_kept() {
    for text in
        ["row,col1,col2,col3\n1,1,2,\n2,1,3,", "col1,col2,col3\n1,2,\n1,3,", "a,b,c\n1,2,\n1,3,"]
    {
        assert_eq!(rows(text), "12./13.", "{text}");
    }
    assert_eq!(rows("col1,col2,\n1,2,\n1,3,"), "12/13");
    is_refused("row,col1,col2,col3\n", "no board follows it");
}

#[test]
fn margins_that_cannot_be_cells_are_left_out() {
    for text in ["1,2,\n1,3,", "1,2\n1,3\n,\n,", ",1,2\n,1,3", "\t12\n\t13", "1,2\n,\n1,3"] {
        assert_eq!(rows(text), "12/13", "{text}");
    }
    let gems = board("gems", "classic", Some("Mine,,,\n,,,\n,G,B,Y\n,R,G,G\n,B,Y,R\n,,,"));
    assert_eq!(gems.as_deref(), Ok("GBY/RGG/BYR turn=0 score=0"));
    is_refused("mov\n,,\n", "`m` is no cell");
    is_refused("My level,\n,\n1,2\n1,3", "line 2: the empty rows above the board may be");
}

#[test]
fn rows_may_share_a_line() {
    for text in [
        "1,1,2;2,3,3;1,2,2",
        "1 1 2, 2 3 3, 1 2 2\n",
        "1 1 2 | 2 3 3 | 1 2 2",
        "[[1,1,2],[2,3,3],[1,2,2]]",
        "[\n [1.0, 1.0, 2.0],\n [2, 3, 3],\n [\"1\", 2, 2]\n]",
        "[\"112\", \"233\", \"122\"]",
        "[[1 1 2]\n [2 3 3]\n [1 2 2]]",
    ] {
        assert_eq!(rows(text), "112/233/122", "{text}");
    }
    assert_eq!(rows("[[1,null],[1,2]]"), "1./12");
    assert_eq!(rows("1,1,2"), "112");
    is_refused("112;233;122", "one row, or rows that are parted by `;`");
    is_refused("112 233 122", "parted by spaces");
}
