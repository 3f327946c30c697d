//! Tables as people keep them.

use gi_formats::sample::Options;

use crate::{assert_has, open, outcome, rows};

fn picking(columns: &[(&str, &str)]) -> Options {
    let pick = |role| columns.iter().find(|it| it.0 == role).map(|it| it.1.parse().unwrap());
    let (word, label, count, id) = (pick("word"), pick("label"), pick("count"), pick("id"));
    Options { word, label, count, id, ..Options::default() }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for file in [
        "word,label\nab,1\n,1\nb,0\n",
        "ab,+\n,+\nb,-\n",
        "FORM;Class\r\nab;YES\r\n;Yes\r\nb;no",
        "type\tnote\tstring\ntrue\t\"x\ny\"\tab\ntrue\t\tε\nfalse\t\tb\n",
        "\"word\",\"label\"\n\"ab\",\"1\"\n\"\",\"1\"\n\"b\",\"0\"\n",
        "Field notes, May\n\nword,note,label\nab,,1\n,,\n,,1\n\nb,,0\n",
        "Notes;\n;\nword;label\nab;1\n;1\nb;0\n;\n",
        "Forms\nType,plural\n\nword,label\nab,1\n,1\nb,0\n",
        "Details,Values\nword,label\nab,1\n,1\nb,0\n",
        "input,output\nab,1\n,1\nb,0\n",
        "1,ab\n1,\n0,b\n",
        "sep=;\nword;label\nab;1\n;1\nb;0\n",
        " word , label ,\n ab , 1 ,\n, 1,\nb , 0,\n",
        ",word,label\n0,ab,1.0\n1,,1.0\n2,b,0.0\n",
        "id,text,label\n1,ab,1\n2,,1\n3,b,0\n",
        "word,ok\nab,1\n,1\nword,ok\nb,0\n",
        "accept\tab\naccept\tε\nreject\tb\n",
    ] {
        for name in ["data.csv", "data"] {
            assert_eq!(rows(name, file), "+a·b +ε -b", "{name}: {file}");
        }
    }
}

#[test]
fn ids_and_counts_are_not_labels() {
    assert_eq!(rows("data.csv", "id,word\n1,ab\n1,b\n0,a\n"), "+a·b +b +a");
    assert_eq!(rows("data.tsv", "ab\t1\nb\t1\na\t3\n"), "+a·b +b +a");
    assert_eq!(rows("data.tsv", "form\tN\t1\nb\tV\t1\na\tN\t0\n"), "+f·o·r·m +b +a");
    assert_eq!(rows("data.tsv", "ab,12\nb,3\n"), "+a·b +b");
    let late = "ab\t1\n".repeat(2000) + "b\t2\n";
    assert!(rows("data.tsv", late).ends_with("+a·b +b"));
    let sorted = "ab\t1\n".repeat(2000) + "b\t0\n";
    assert!(rows("data.tsv", &sorted).ends_with("+a·b -b"));
    assert!(open("data.tsv", sorted, &Options::default()).unwrap().is_labelled());
}

#[test]
fn a_word_that_is_also_a_heading_stays_a_word() {
    assert_eq!(rows("data.csv", "form,1\nb,0\n"), "+f·o·r·m -b");
    assert_eq!(rows("data.csv", "a\nword\n"), "+a +w·o·r·d");
    assert_eq!(rows("data.csv", "a,x\nb,y\nform,\nc,z\n"), "+a +b +f·o·r·m +c");
    assert_eq!(rows("data.csv", "sep=,\nWord\na\n"), "+a");
    assert_eq!(rows("data.csv", "Wort,Zahl\na,12\nb,1\n"), "+a +b");
    assert_eq!(rows("data.tsv", "a,b\nb,a\n"), "+a·,·b +b·,·a");
}

#[test]
fn columns_are_picked_by_name_or_number() {
    let file = "Stem,Plural,OK,n\na,aa,no,2\nb,bb,yes,5\n";
    let by_name = picking(&[("word", "plural"), ("label", "ok"), ("count", "4")]);
    assert_eq!(outcome("data", file, &by_name), "-a·a×2 +b·b×5");
    assert_eq!(
        outcome("data", "x,a,0\ny,b,1\n", &picking(&[("word", "2"), ("label", "3")])),
        "-a +b"
    );
    assert_eq!(rows("data.csv", "word,Count\na,4\n"), "+a×4");
    assert_eq!(rows("data.csv", "word,count\na,1.2E+03\n"), "+a×1200");
    assert_eq!(outcome("data.csv", "word,type\na,noun\n", &picking(&[("label", "none")])), "+a");
    assert_has(&outcome("t.csv", file, &picking(&[("word", "form")])), &["`form`", "Stem, Plural"]);
    assert_has(&outcome("t.csv", file, &picking(&[("word", "9")])), &["no column 9"]);
}

#[test]
fn what_may_have_been_meant_otherwise_gets_a_notice() {
    for (name, file, notice) in [
        ("t.csv", "word,gloss,ok\na,x,1\nb,y,0\n", "`ok` labels them, pass --label 3"),
        ("t.csv", "a,good\nb,bad\nc,bad\n", "write 1 or 0 in place of `bad` and `good`"),
        ("t.csv", "7,go\n8,go\n7,end\n", "in column 1 are one word, pass --id 1"),
        ("t.csv", "event,case\ngo,7\ngo,8\nend,7\n", "`case` are one word, pass --id 2"),
        ("t.csv", "word,frequency\na,0.25\n", "counts once"),
        ("t.csv", "Notes\nword,label\na,1\n", "1 line above the header"),
        ("t.csv", "Wort,Zahl\na,12\nb,1\n", "line 1 is read as the header"),
        ("t.txt", "a,x,N\nb,y,V\n", "--format table"),
    ] {
        assert_has(&open(name, file, &Options::default()).unwrap().notices().concat(), &[notice]);
    }
}

#[test]
fn the_events_of_one_id_are_one_word() {
    let log = "Case,Time,Activity,label\n7,1,log in,\n8,2,pay,0\n7,3,pay,1\n";
    assert_eq!(outcome("log.csv", log, &picking(&[("id", "case")])), "+log in·pay -pay");
    assert_eq!(outcome("log", "7\tgo\n8\tgo\n7\tend\n", &picking(&[("id", "1")])), "+go·end +go");
    let torn = format!("{log}8,4,pay,1\n");
    assert_has(&outcome("log.csv", torn, &picking(&[("id", "case")])), &["line 5", "line 3"]);
}

#[test]
fn an_event_log_is_not_read_as_its_first_column() {
    let log = "minute,session,event\n0,s1,log in\n0,s2,log in\n0,s1,pay\n";
    assert_has(&rows("log.csv", log), &["error", "event log", "`session`", "--id 2"]);
    let longer = format!("{log}1,s2,pay\n");
    assert_has(&outcome("log.csv", longer, &picking(&[("word", "event")])), &["error", "--id 2"]);
    assert_eq!(outcome("log.csv", log, &picking(&[("id", "2")])), "+log in·pay +log in");
    assert_eq!(rows("t.csv", "text,action\na,buy\nb,buy\nc,buy\n"), "+a +b +c");
}

#[test]
fn a_last_row_of_totals_is_no_word() {
    for (file, place) in [
        ("word,count\na,2\nb,3\nTotal,5\n", "line 4"),
        ("a\t2\nb\t3\n\nTOTAL:\t5\n\n", "line 4"),
        ("id,word,count\n1,a,2\n,totals,2\n", "line 3"),
    ] {
        assert_has(&rows("t.csv", file), &["error", place, "row of totals", "--format table"]);
    }
    assert_eq!(rows("t.csv", "word,count\ntotal,2\nb,1\n"), "+t·o·t·a·l×2 +b");
    let table = Options { format: "table".parse().ok(), ..Options::default() };
    assert_eq!(outcome("t.csv", "word\nb\ntotal\n", &table), "+b +t·o·t·a·l");
}

#[test]
fn damage_is_named_with_its_line() {
    for (file, place, cause) in [
        ("word,label\n\n\na,1\nb,maybe\n", "line 5", "unknown label `maybe`"),
        ("a,1\nb,0\nc,2\n", "line 3", "unknown label `2`"),
        ("word,label\na,1\nb\n", "line 3", "label is missing"),
        ("word,label\na,1\nb,c,0\n", "line 3", "3 cells"),
        ("word,label\n\"a,1\nb,0\n", "line 2", "never closed"),
        ("word,label\n\"a,1\n\"b,0\n", "line 2", "stray quote"),
        ("word,label\n\"a\"b,1\n", "line 2", "stray quote"),
        ("a,1\nb,-1\nc,-1\n", "line 2", "unknown label `-1`"),
        ("word,count\na,2\nb,n/a\n", "line 3", "count `n/a`"),
        ("Wort,gut\na,1\nb,0\n", "line 1", "header"),
    ] {
        assert_has(&rows("t.csv", file), &["error: t.csv", place, cause]);
    }
}
