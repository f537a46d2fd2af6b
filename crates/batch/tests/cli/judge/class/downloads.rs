//! From a course system's download and its exported sheet to the files that it takes back.

use std::io::Read;

use calamine::{Data, Reader};

use super::*;

fn download(files: &[(&str, &str)]) -> Desk {
    let desk = class_of(&[]);
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, it)| (*name, it.as_bytes())).collect();
    desk.write("all.zip", zipped(&files));
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path(name)).unwrap()
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn moodle_gets_back_its_worksheet_and_a_zip_of_feedback() {
    let decomposed = "\u{110B}\u{1175}\u{1107}\u{1169}_103_assignsubmission_file_main.c";
    let desk = download(&[
        ("김민수_101_assignsubmission_file_/main.c", RIGHT),
        ("김민수_102_assignsubmission_file/main.c", TWO_THIRDS),
        (decomposed, CONSTANT),
    ]);
    let worksheet = |marks: [&str; 4]| {
        let people = ["102\",김민수", "101\",김민수", "103\",이보", "104\",\"Park, Jo\""];
        let rows =
            people.iter().zip(marks).map(|(who, it)| format!("\"Participant {who},{it},10.00\n"));
        format!(
            "\u{FEFF}Identifier,\"Full name\",Grade,\"Maximum Grade\"\n{}",
            rows.collect::<String>()
        )
    };
    desk.write("sheet.csv", worksheet(["", "", "3.00", ""]));
    let command = "all.zip --roster sheet.csv --upload up.csv --feedback back.zip";
    mark(&desk, command).exits(1).tells("give --out-of 10");
    for _ in 0..2 {
        mark(&desk, &format!("{command} --out-of 10"))
            .exits(1)
            .tells("4 students, by the names that Moodle");
    }
    assert_eq!(
        cells(&desk, "student total id"),
        ["김민수 (102)|66|102", "김민수 (101)|100|101", "이보|0|103", "Park, Jo|0|104"]
    );
    assert!(desk.read("g.csv").contains("_solution,total,id,note\n"));
    assert_eq!(desk.read("up.csv"), worksheet(["6.6", "10", "0", "0"]));
    let kept = desk.names().into_iter().filter(|name| name.contains("earlier"));
    assert_eq!(kept.collect::<Vec<_>>(), ["up.earlier-1.csv"]);

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes(&desk, "back.zip"))).unwrap();
    let mut page = |name: &str| {
        let mut html = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut html).unwrap();
        html
    };
    assert!(
        page("김민수_102_assignsubmission_file/김민수 (102).html")
            .contains("passes whole: 2 of 3.")
    );
    assert!(page("김민수_101_assignsubmission_file_/김민수 (101).html").contains("100 of 100"));
    assert!(page("이보_103_assignsubmission_file_/이보.html").contains("always prints the same"));
    assert!(page("Park, Jo_104_assignsubmission_file_/Park, Jo.html").contains("no solution"));
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn each_member_of_a_moodle_group_gets_its_mark_whoever_has_its_number() {
    let desk = download(&[
        ("Team A_102_assignsubmission_file/main.c", RIGHT),
        ("Team B_assignsubmission_file/main.c", TWO_THIRDS),
    ]);
    let people = "Participant 101,Kim,Team A\nParticipant 102,Lee,Team B\n\
        Participant 103,Oh,Team A\nParticipant 104,Yu,Team C\n";
    desk.write("sheet.csv", format!("Identifier,Full name,Group\n{people}"));
    mark(&desk, "all.zip --roster sheet.csv --feedback back.zip").exits(1);
    assert_eq!(
        cells(&desk, "student total id note"),
        ["Kim|100|101|", "Lee|66|102|", "Oh|100|103|", "Yu|0|104|no source file was handed in"]
    );
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes(&desk, "back.zip"))).unwrap();
    assert!(zip.by_name("Team A_102_assignsubmission_file/Oh.html").is_ok());
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_number_in_the_name_of_a_students_only_program_costs_no_marks() {
    let desk = download(&[
        ("Kim_1_assignsubmission_file/10312_hw.c", TWO_THIRDS),
        ("Lee_2_assignsubmission_file/BOJ_2580.c", SEVEN),
    ]);
    mark(&desk, "all.zip").exits(1);
    assert_eq!(cells(&desk, "17070_verdict total"), ["WA|66", "MISSING|0"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn canvas_gets_back_its_export_whatever_it_has_called_the_files() {
    let uuid = "c1ae0b7d-5123-4a0f-9b1c-7d0e2f6a8b3c";
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    let mut header = tar::Header::new_gnu();
    header.set_size(RIGHT.len() as u64);
    tar.append_data(&mut header, "main.c", RIGHT.as_bytes()).unwrap();
    let desk = class_of(&[
        (&format!("kimara_1101_50001_main-{uuid}.c"), USES_GRID),
        (&format!("kimara_1101_50002_grid-{uuid}.h"), &grid_header()),
        ("leebo_1102_50003_파이프 옮기기.c", RIGHT),
        ("leebo_1102_50004_파이프 옮기기-2.c", TWO_THIRDS),
        ("parkjo_LATE_1103_50005_main.c-1.txt", RIGHT),
        ("choiun_1104_text.html", "<p>Sorry"),
    ]);
    desk.write("class/hanul_1105_50006_a.tar-1.gz", tar.into_inner().unwrap().finish().unwrap());
    let export = |marks: [&str; 5], added: [&str; 3]| {
        let people = ["Kim, Ara", "Lee, Bo", "Park, Jo", "Choi, Un", "Han, Ul"].iter().zip(1101..);
        let row = |((name, id), mark)| format!("\"{name}\",{id},007{id},A,{mark}{}\r\n", added[2]);
        format!(
            "Student,ID,SIS User ID,Section,HW3 (77){}\r\n    Points Possible,,,,100.00{}\r\n{}",
            added[0],
            added[1],
            people.zip(marks).map(row).collect::<String>()
        )
    };
    desk.write("export.csv", export([""; 5], [""; 3]));
    mark(&desk, "class --roster export.csv --upload up.csv --column HW3").exits(1);
    assert_eq!(desk.read("up.csv"), export(["100", "66", "100", "0", "100"], [""; 3]));
    let notes = cells(&desk, "note");
    assert!(notes[1].starts_with("17070: the latest of 2 tries counts"), "{notes:?}");
    assert!(notes[2].starts_with("17070: handed in late; 17070: same code as “Han, Ul”, “Lee"));

    mark(&desk, "class --roster export.csv --upload new.csv --column 'Quiz, 2' --out-of 5")
        .exits(1);
    let start = "Student,ID,SIS User ID,Section,HW3 (77),\"Quiz, 2\"\r\n    Points Possible,,,,100.00,5\r\n\
        \"Kim, Ara\",1101,0071101,A,,5\r\n\"Lee, Bo\",1102,0071102,A,,3.3\r\n";
    assert!(desk.read("new.csv").starts_with(start), "{}", desk.read("new.csv"));
    mark(&desk, "class").exits(1);
    assert_eq!(cells(&desk, "student id")[..2], ["choiun|1104", "hanul|1105"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn blackboard_gets_back_its_utf16_sheet_with_the_latest_attempts() {
    let name = |user: &str, day: u8, end: &str| {
        format!("알고리즘 과제_3_{user}_attempt_2026-10-0{day}-21-14-07{end}")
    };
    let desk = download(&[
        (&name("s_1001", 5, ".txt"), "Name: Kim Ara (s_1001)\n"),
        (&name("s_1001", 5, "_17070.c"), RIGHT),
        (&name("s_1001", 6, "_main.c"), TWO_THIRDS),
        (&name("s_1002", 5, ".txt"), "Name: Lee Bo (s_1002)\n"),
        (&name("s_1002", 5, "_main.c"), USES_GRID),
        (&name("s_1002", 5, "_grid.h"), &grid_header()),
        (&name("s_1003", 5, ".txt"), "Name: Park Jo (s_1003)\n"),
    ]);
    let sheet = |marks: [&str; 3]| {
        let header = "\u{FEFF}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"HW3 [Total Pts: 100 Score] |91\"\n";
        let people = ["김\"\t\"아라", "Lee\"\t\"Bo", "Park\"\t\"Jo"].iter().zip(1001..).zip(marks);
        let rows = people.map(|((name, id), mark)| format!("\"{name}\"\t\"s_{id}\"\t\"{mark}\"\n"));
        utf16(&(header.to_owned() + &rows.collect::<String>()), u16::to_le_bytes)
    };
    desk.write("gc.xls", sheet(["Needs Grading"; 3]));
    mark(&desk, "all.zip --roster gc.xls --upload up.xls --column HW3").exits(1);
    assert_eq!(bytes(&desk, "up.xls"), sheet(["66", "100", "0"]));
    assert_eq!(cells(&desk, "student id"), ["김아라|s_1001", "Lee Bo|s_1002", "Park Jo|s_1003"]);
    mark(&desk, "all.zip").exits(1);
    assert_eq!(cells(&desk, "student 17070_verdict"), ["s_1001|WA", "s_1002|AC", "s_1003|MISSING"]);
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_class_list_comes_back_as_it_was_saved() {
    let desk = class_of(&[("과제_0012345.c", RIGHT), ("이보/main.c", TWO_THIRDS)]);
    let list = "2026년 알고리즘\n\n학번;이름;비고\n0012345;김민수;\"a;b\"\n\n0067890;이보\n";
    let filled =
        "2026년 알고리즘\n\n학번;이름;비고;점수\n0012345;김민수;\"a;b\";100\n\n0067890;이보;;66\n";
    for (number, (list, filled)) in
        saved_again(list).into_iter().zip(saved_again(filled)).enumerate()
    {
        desk.write("list.csv", list);
        mark(&desk, &format!("class --roster list.csv --upload {number}.csv --column 점수"))
            .exits(1);
        assert_eq!(bytes(&desk, &format!("{number}.csv")), filled, "{number}");
    }
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_workbook_keeps_its_sheets_its_kinds_of_cell_and_its_formulas() {
    let desk = class_of(&[("0012345.c", RIGHT), ("20231234.c", TWO_THIRDS)]);
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().set_name("Plan").unwrap().write(0, 0, "Week 3").unwrap();
    let sheet = workbook.add_worksheet().set_name("명단").unwrap();
    sheet.write_row(1, 1, ["학번", "성명", "HW3", "Twice"]).unwrap();
    sheet.write_row(2, 1, ["0012345", "=김민수"]).unwrap();
    sheet.write(3, 1, 20231234).unwrap().write(3, 2, "이보").unwrap();
    sheet.write_formula(3, 4, "=D4*2").unwrap();
    desk.write("list.xlsx", workbook.save_to_buffer().unwrap());
    mark(&desk, "class --roster list.xlsx --upload up.xlsx --column hw3").exits(1);

    let mut upload = calamine::open_workbook_auto(desk.path("up.xlsx")).unwrap();
    assert_eq!(upload.sheet_names(), ["Plan", "명단"]);
    let range = upload.worksheet_range("명단").unwrap();
    let row = |row| [1, 2, 3].map(|column| range.get_value((row, column)).unwrap().clone());
    assert_eq!(row(2), [Data::from("0012345"), "=김민수".into(), 100.0.into()]);
    assert_eq!(row(3), [Data::from(20231234.0), "이보".into(), 66.0.into()]);
    assert_eq!(upload.worksheet_formula("명단").unwrap().get_value((3, 4)).unwrap(), "D4*2");
}

#[test]
#[ignore = "needs gcc; .ci/run runs it"]
fn a_hand_in_of_nobody_or_of_two_people_is_listed_and_marks_nobody() {
    let desk = class_of(&[("김민수.c", RIGHT), ("이보.c", RIGHT), ("stranger.c", RIGHT)]);
    desk.write("list.csv", "id,name,total\n101,김민수,7\n102,김민수,7\n103,이보,7\n104,박조,7\n");
    mark(&desk, "class --roster list.csv --upload up.csv")
        .exits(2)
        .tells("stranger.c matches nobody on the roster")
        .tells("김민수.c may be from 김민수 (101), 김민수 (102)");
    assert_eq!(cells(&desk, "17070_verdict"), ["INVALID", "INVALID", "AC", "MISSING"]);
    assert_eq!(
        desk.read("up.csv"),
        "id,name,total\n101,김민수,\n102,김민수,\n103,이보,100\n104,박조,0\n"
    );
}

#[test]
fn a_bad_roster_or_upload_is_refused_before_anything_is_judged() {
    let desk = class_of(&[("kim.c", RIGHT)]);
    desk.write("list.csv", "name,HW (1),HW (2)\nkim,,\n");
    desk.write("odd.csv", "a,b,c\nd,e,f\n");
    desk.write("empty.csv", "name\n");
    desk.write("damaged.xlsx", "PK\x03\x04 cut short");
    for (flags, cause) in [
        ("--upload up.csv", "--roster"),
        ("--roster absent.csv", "absent.csv"),
        ("--roster odd.csv", "which column is which"),
        ("--roster empty.csv", "lists nobody"),
        ("--roster damaged.xlsx", "save it as"),
        ("--roster list.csv --upload list.csv", "will not overwrite"),
        ("--roster list.csv --upload odd.csv", "--force"),
        ("--roster list.csv --upload up.pdf", "must end in"),
        ("--roster list.csv --upload up.csv --column name", "says who the students are"),
        ("--roster list.csv --upload up.csv --column HW", "could be `HW (1)` or `HW (2)`"),
        ("--roster list.csv --upload up.csv --out-of 0", "above 0"),
        ("--students '*.c'", "needs {student}"),
    ] {
        mark(&desk, &format!("class --sandbox off {flags}")).exits(2).tells(cause);
    }
    assert_eq!(
        desk.names(),
        ["cases.csv", "class", "damaged.xlsx", "empty.csv", "list.csv", "odd.csv"]
    );
}
