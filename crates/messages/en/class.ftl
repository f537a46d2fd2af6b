### The gradebook and the pages of feedback.

judged-students =
    { $students ->
        [one] 1 student
       *[other] { $students } students
    }: { $counts }
judged-students-on-problems =
    { $students ->
        [one] 1 student
       *[other] { $students } students
    } × { $problems } problems: { $counts }
students-found =
    { $students ->
        [one] 1 student
       *[other] { $students } students
    }
students-by-pattern = { students-found }, by the pattern { $pattern }
students-by-system = { students-found }, by the names that { $system } gives
students-by-roster = { students-found }, by the names and ids of the roster
students-by-top-level = { students-found }, one for each entry at the top level
stray-of-nobody = { $file } matches nobody on the roster, so it is in no row
stray-in-doubt = { $file } may be from { $students } or from somebody else, so it is in no row; put one id in its name
upload-new-column = the roster has no column “{ $column }”, so it is added
upload-other-maximum = the roster says that full marks are { $stated }, but the totals are out of { $used }; give --out-of { $stated }

score = Score: { $score } of 100, the share of the groups of cases that your solution passes whole: { $passed } of { $groups }.
score-of-a-constant = Score: 0 of 100. A score is the share of the groups of cases that a solution passes whole, and yours passes { $passed } of { $groups }, but so would a program that always prints the same, and it fails most cases with another answer.
score-of-a-stress-failure = Score: { $score } of 100. Your solution passes { $passed } of { $groups } groups of cases whole, but fails a further case.
score-of-nothing = Score: 0 of 100, since there is no solution to this problem.
score-to-come = There is no score yet: your teacher has to look at this first.
feedback-total = Total: { $total } of 100, the mean of { $problems } problems.

note-placed = { $problem }: { $file } does not name this problem, but is placed by the first cases that it passes
note-unplaced = not marked, since the path names no problem and the first cases of each fail: { $files }
note-several = { $problem }: { $count } solutions with different marks may be several people's; say where the students are, as in --students '**/{"{"}student{"}"}.*', or --students '{"{"}student{"}"}/' if the best is to count
note-stray = { $file } may be theirs
note-latest = { $problem }: the latest of { $count } tries counts
note-best = { $problem }: the best of { $count } solutions counts
note-late = { $problem }: handed in late
note-not-judged = { $problem }: not judged: { $cause }
note-alike = { $problem }: same code as { $students }, but for comments and spacing
note-nothing = no source file was handed in
note-no-problem = not judged, since the path names no problem: { $files }
note-other-problem = for another problem: { $files }
note-unknown-language = in no known language: { $files }
note-unused = with no entry point: { $files }
note-unopened = { $file }: { $cause }

## Patterns, rosters and outputs.

pattern-lacks-student = the pattern `{ $pattern }` needs {"{student}"} or {"{id}"}, as in '*/{"{student}"}.*'
pattern-unknown-part = the pattern `{ $pattern }` may have only {"{student}"}, {"{id}"} and {"{try}"} in braces
pattern-repeated-part = the pattern `{ $pattern }` may have each of {"{student}"}, {"{id}"} and {"{try}"} only once
pattern-matches-nothing = the pattern `{ $pattern }` matches no source file; it must match a whole path below the folder that you gave, such as `{ $path }`, or end in / to take a folder
roster-lacks-headings = the roster { $path } does not say which column is which; put `name` or `id` above one of them
roster-is-empty = the roster { $path } lists nobody
upload-needs-roster = a sheet to upload needs --roster
upload-column-identifies = the column `{ $column }` says who the students are; give --column another name
upload-column-in-doubt = the column `{ $column }` could be `{ $first }` or `{ $second }`; give --column a heading that is there once
upload-needs-heading = give a heading
upload-needs-number = give a number above 0
gradebook-unknown-format = the gradebook { $path } must end in .xlsx, .csv or .tsv

## The pages.

feedback-unopened = { $file } could not be opened; your teacher has the reason
class-heading-to-settle = To settle
class-heading-students = Students
class-heading-commonest-mistakes = Commonest mistakes
class-column-student = student
class-column-total = total
class-column-students = students
class-column-problem = problem
class-column-mistake = mistake
