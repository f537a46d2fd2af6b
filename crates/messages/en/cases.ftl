### What is wrong with a case, an answer or a file, and what may not be overwritten.

## The labels of a fault.

fault-label-error = error
fault-label-help = help

## A case. Every cause in this file is also, in English, the `detail` column.

case-on-line = line { $line }: { $cause }
case-timed-out = the search ran out of time
case-problem-unknown = this command knows only the built-in problems: 15684 (ladder), 17070 (pipe) and 17069
case-of-other-kind = this is a { $found } case, but the problem is { $problem } ({ $kind })
case-past-a-bound = { $what ->
        [answer] the answer
       *[size] { $what }
    } is { $value }, but { $problem } allows at most { $most }
number-expected = not a whole number
number-too-large = { $word } is past the size limit
number-negative = { $word } is negative
number-not-whole = { $word } is not a whole number

## A ladder.

ladder-start = a ladder starts with N M H
ladder-lines = N is { $lines }, past the size limit: a ladder has 2 to 64 lines
ladder-rows = H is { $rows }, past the size limit: a ladder has 1 to 10,000 rows
rung-row-zero = rung { $rung } is on row 0, but the first is 1
rung-row = rung { $rung } is on row { $row }, but H is { $last }
    .hint = rows count from 1 to H
rung-column-zero = rung { $rung } is in column 0, but the first is 1
rung-column = rung { $rung } is in column { $column }, but the last is { $last }
    .hint = columns count from 1 to N - 1
rung-is-there = rung { $rung } is already there
rung-repeats = rung { $rung } repeats the rung on line { $line }
    .hint = a rung is listed once
rung-touches = rung { $rung } touches rung { $other }
rung-touches-on-line = rung { $rung } touches rung { $other } on line { $line }
    .hint = two rungs on row { $row } would share line { $shared }
rung-not-two-numbers = a rung is two numbers, but line { $line } is { $found }
    .hint = write its row and its column
rung-has-no-column = the last rung has a row but no column
rungs-too-many = M is { $announced }, but more rungs follow
    .hint = take this rung out, or raise M
rungs-too-few = M is { $announced }, but { $found } { $found ->
        [one] rung follows
       *[other] rungs follow
    }
    .hint = add the missing rungs, or lower M

## A grid.

grid-start = a grid starts with N
grid-side = N is { $side }, past the size limit: a grid has 3 to 1,000 rows
grid-cell-outside = cell ({ $row }, { $column }) is outside the grid
grid-wall-on-start = cell (1, { $column }) is a wall, but the pipe starts on this cell
    .hint = make it 0
grid-too-many-rows = N is { $side }, but more rows follow
    .hint = take this row out
grid-too-few-rows = N is { $side }, but { $rows } { $rows ->
        [one] row follows
       *[other] rows follow
    }
    .hint = add the missing rows
grid-cells = N is { $side }, but { $cells } { $cells ->
        [one] cell
       *[other] cells
    } follow, not { $needed }
grid-row-length = line { $line } has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, not { $side }
    .hint = each row has N cells
grid-cell-value = a cell is 0 or 1, not { $found }
    .hint = 0 is empty and 1 is a wall, with spaces between

## A text of cases, or a cell with one.

text-how-cases-start = a ladder starts with N M H, and a grid with N
text-has-no-case = no case in the file
text-stray-line = this line starts with a number but opens no case
text-count = { $announced } { $announced ->
        [one] case
       *[other] cases
    } announced, { $found } found
    .hint = a lone number is the count, unless a row of 0s and 1s with spaces follows
cell-empty = the input cell is empty
cell-has-no-case = the input cell holds no case
cell-has-more = the input cell holds more than its case
    .hint = give each case a row, and its answer a cell

## A stored answer.

stored-not-whole = the answer { $answer } is not a whole number
stored-not-plain = the answer { $answer } is not in plain digits
stored-unsaved-formula = the answer `a formula with no saved value` is not a whole number
stored-output = ; the output is `{ $output }`
stored-ambiguous = the answer { $answer } may have three decimals or be in thousands
    .hint = write it with digits alone
stored-rounded = the answer { $answer } has been rounded, as a spreadsheet does
    .hint = format the column as text and enter it again
stored-above = the answers seem to stand above their cases
    .hint = put each below its case
stored-count = { $answers } answers follow { $cases } { $cases ->
        [one] case
       *[other] cases
    }
stored-one-too-many = { $answer } is one answer too many for { $cases } { $cases ->
        [one] case
       *[other] cases
    }
stored-out-of-turn = the answer to case { $named } stands as that to case { $place }
    .hint = start its line with `#{ $named }` and no other label
stored-many-faults = one of over 10,000 faulty answers; on line { $line }, { $cause }

## A line that looks like a case or an answer, and is not used as one.

unused-case = skipped as a label, though it looks like a case: { $line }
unused-called-wrong = not used as the answer, since it is called wrong: { $line }
unused-unknown = not used as the answer; if it is one, write it as `answer: N`: { $line }
unused-outranked = not used as the answer, since another is called so: { $line }
unused-without-case = not used, since no case stands above it: { $line }
unused-below-skipped-case = not used, since it may belong to the skipped case above it: { $line }
unused-more = { $lines } more { $lines ->
        [one] line
       *[other] lines
    } like those

## A table.

header-absent = the table is empty
header-name-twice = two columns are called { $name }
    .hint = rename one of them
header-lacks-column = no { $name } column; the columns found are { $found }
    .hint = the header must name a column `{ $name }`
row-too-wide = the row has more cells than the header's { $width }: { $spare }
    .hint = put quotes around a cell that holds the separator
row-width = the row has { $cells } cells, not { $width }
row-has-no-id = the row has no id
row-problem-unknown = no problem is called { $name }: { $known }
csv-open-quote = the quote opened on line { $line } never closes
    .hint = end the cell with a quote
csv-open-quote-past-limit = the quote opened on line { $line } never closes within the size limit of { $mib } MiB for a row
csv-row-cut-short = the row is cut short, or a quote in it never closes
json-broken = not JSON Lines or JSON: { $said }
json-list-empty = no case in the file; its list is empty
json-row-is-no-object = a row is a JSON object, not { $found }
json-needs-input = each object must have one key called `input`
json-input-is-object = the input is an object, and not one case
    .hint = write an object for each case, as pandas does with orient="records"
workbook-empty = no case in the file; its sheets are empty
workbook-locked = this document is no workbook, or is damaged, or has a password
    .hint = save it as .xlsx with no password
workbook-unreadable = cannot read the workbook: { $why }
    .hint = open it and save it again, or save it as CSV
workbook-damaged = it is damaged
workbook-is-a-zip = this is a zip; give it the extension .zip
workbook-use-csv = save it as CSV, which may be of any size
spreadsheet-extension = { $path } must end in .csv, .tsv or .xlsx
spreadsheet-too-large = a class list may take { $mib } MiB
spreadsheet-unreadable = it is no table that we can read; save it as .xlsx or as CSV

## The results of an earlier run.

results-no-table = no answer or verdict column, so this is not a result table
    .hint = rows are matched by id, so bare answers cannot be compared with a table
results-no-verdict = { $word } is not a verdict
results-junit-incomplete = this JUnit report is cut short, or does not hold the answers
results-page-without-rows = it does not list its rows; a page does so only for up to 1,000
results-use-csv = compare a CSV of the run
runs-both-standard-input = standard input can be read only once
    .hint = give one of the two as a file
runs-unlike = this is one file, but { $folder } is a folder or an archive
    .hint = give two files, or two folders or archives

## A file or a source as a whole.

file-unreadable = cannot read it: { $why }
    .windows-name = no file matches it, or it has a sign that Windows allows in no name
file-damage = { $said }
file-is-utf-32 = this is UTF-32; save it as UTF-8
file-is-unmarked-utf-16 = this is UTF-16 with no byte-order mark; save it as UTF-8
file-is-no-text = not text in UTF-8, UTF-16 or CP949, so no case in the file
file-is-archive = this is an archive or a workbook; give it by its path, with its usual extension
file-is-other-archive = only zip, tar and gzip archives are read; unpack this one first
source-has-no-case = no case found here
source-is-a-table = the cases of a problem from a folder must be a file each, and not a table
source-of-answers-is-a-file = the answers must be a folder or an archive

## A file that is skipped. Its path comes first.

skip-lone-answer = an answer with no input
skip-stored-answer = a stored answer, which is not graded in the place of an output
skip-no-case = skipped; it is empty, or has numbers but no case
skip-no-input-column = skipped; it holds cases, but no column is called `input`
skip-no-workbook = skipped; it is no workbook, or has a password; open it and save it as CSV
skip-packed-twin = skipped, since the same name is there unpacked
skip-other-archive = skipped; unpack it if it holds cases
skip-dead-link = skipped a link that leads nowhere
skip-absent-tests = it lists { $listed } tests, and `tests` has { $present }; get the full package

## An archive.

archive-zip-unreadable = cannot read the zip: { $why }
archive-tar-unreadable = cannot read the tar: { $why }
archive-gzip-damaged = the gzip data is damaged or cut short: { $why }
archive-cut-short = it ends in the middle of { $name }
archive-dead-link = the link leads to nothing in the archive
archive-name-twice = the name `{ $name }` occurs twice in it; as when it is unpacked, the last one counts
archive-no-temporary-folder = the temporary folder is no use: { $why }
archive-has-password = it has a password; unpack the zip with the program that made it, and give the folder
archive-packed-otherwise = it is packed with { $method }, which is not read; unpack the zip with the program that made it, and give the folder
archive-method = method { $number }

## The size limits. Each is the `$rule` of the first.

size-limit = past the size limit: { $rule }
size-of-case = a case, with the text around it, may take { $mib } MiB
size-of-answers = the answers to these cases may take { $mib } MiB
size-of-row = a row may take { $mib } MiB
size-of-json = a JSON document may take { $mib } MiB
    .hint = write it as JSON Lines, which may be of any size
size-of-gzip-text = a text in gzip under another name may take { $mib } MiB
    .hint = end its name with `.gz`
size-of-cells = the cells of a workbook may take { $mib } MiB
size-of-xls = an .xls may take { $mib } MiB
size-of-workbook = a workbook may unpack to { $always } MiB, or to { $times } times its size up to { $most } GiB
size-of-unpacked = an archive may unpack to { $always } GiB, or to { $times } times its size up to { $most } GiB
    .hint = unpack it yourself, if you trust it
size-of-names = the names in an archive may take { $mib } MiB
size-of-tar-header = the header of a tar's entry may take { $mib } MiB
size-of-nesting = archives may be nested { $most } deep
size-in-folders = an archive may be { $most } folders deep
size-in-files = an archive may hold { $most } files
size-in-archives = an archive may hold { $most } other archives

## Writing a file.

write-failed = cannot write { $path }: { $why }
write-onto-folder = { $path } is a folder
write-below-file = { $path } is a file
write-standard-output = standard output
write-onto-input = will not overwrite { $path }, which is one of the inputs; choose another file
write-twice = two outputs go to the same file, as { $first } and as { $second }; give each its own
write-kept-copy = The earlier { $of } is kept as { $path }
write-onto-other-kind = will not overwrite { $path }, which is not { $kind } as ladderpipe wrote it; name another file, or give --force
write-kind =
    .a-result-table = a result table
    .a-table-of-changes = a table of changes
    .a-table-of-figures = a table of figures
    .a-table-of-findings = a table of findings
    .a-picture = a picture
    .a-set-of-cases = a set of cases
    .a-saved-case = a saved case
    .a-gradebook = a gradebook
    .feedback = feedback
    .a-sheet-to-upload = a sheet to upload
