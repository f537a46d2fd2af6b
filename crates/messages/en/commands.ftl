### What the commands say on a terminal: summaries, warnings and errors.

## Any command.

said-error = error
said-warning = warning
said-more-warnings = and { $count } more; --verbose shows them all
said-more-copies = And { $count } more, named likewise
said-skipped-file = Skipped { $name }
said-reading-typed-cases = Reading cases from standard input; end them with { $keys }.

## Flags, and their values.

flag-answers-need-room = --write-answers needs a folder or a text file, and { $source } is neither; use -o
flag-library-is-no-folder = { $variable } names { $path }, which is no folder
flag-marks-need-every-case = a score needs every case to be run; leave out --max-failures, or give `all`
flag-marks-need-no-id = a score needs every case to be run; leave out --id
flag-tolerance-needs-folder = --float-tolerance is for a problem from a folder; give --problem FOLDER
flag-witness-needs-ladder = --witness is for the ladder, and not for a folder's problem
value-of-cap = give a number of rungs, or `any`
value-of-failures = give a number above 0, or `all`
value-of-seconds = give a number of seconds above 0, such as 2 or 0.5
value-of-tolerance = give a small number, such as 1e-6 or 0.001
value-unknown = unknown value

## Outputs.

output-of-a-table = the table
output-standard = the output
output-standard-error = standard error
output-not-written = cannot write { $place }: { $cause }
output-cut-short = the output was closed before the end, so the rest was not checked; -o FILE keeps every row
output-idle-bom = --bom marks only a CSV or a TSV, and none is written
output-idle-format = --format is not used, since each output goes by its extension
output-unknown-extension = { $path } gets CSV, since this table cannot be written as .{ $extension }; the formats are { $formats }
output-workbook-on-terminal = a workbook cannot be shown on a terminal; give -o FILE.xlsx
output-workbook-is-full = a workbook holds at most { $most } rows below its header, which is Excel's limit; write a .csv instead
output-workbook-has-no-room = its rows could not be kept in the temporary folder, { $folder }; is that disk full? ({ $said })

## A table on a terminal.

column-true = true
column-stored = stored
shown-first-rows = The first { $shown } of { $rows } rows; --verbose or -o FILE gives them all.
shown-first-failures = { $shown } of { $failures } failures; --verbose or -o FILE gives all { $rows } rows.

## The progress bar. A label fits 24 columns.

progress-solving = solving
progress-grading = grading
progress-making = making
progress-comparing = comparing
progress-measuring = measuring
progress-building = building
progress-auditing = auditing
progress-judging = judging
progress-stress = stress
progress-shrinking = looking into failures
progress-working = working
progress-cases = { $cases } cases  { $rate }/s
progress-time-left = { $time } left

## `solve` and `grade`.

solved-headline =
    { $cases ->
        [one] { $passed } of 1 case solved
       *[other] { $passed } of { $cases } cases solved
    }
graded-headline =
    { $cases ->
        [one] { $passed } of 1 case passes
       *[other] { $passed } of { $cases } cases pass
    }
solved-totals =
    { $cases ->
        [one] 1 case: { $counts } in { $seconds } s ({ $rate } cases/s)
       *[other] { $cases } cases: { $counts } in { $seconds } s ({ $rate } cases/s)
    }
solved-files-skipped =
    { $count ->
        [one] 1 other file skipped
       *[other] { $count } other files skipped
    }
solved-answer-files =
    { $written ->
        [one] 1 answer file
       *[other] { $written } answer files
    } written, { $kept ->
        [0] 0 kept
       *[other] { $kept } kept (--force replaces them)
    }
solved-no-case = no case found
solved-no-puzzle = No case could be used. If these are the tests of another problem, give --problem FOLDER.
solved-too-late = our own search passed --timeout

## `explain` and `judge`.

explained-too-wide = The whole picture is wider than the terminal; --svg FILE draws it.
unjudged-all = no solution could be judged
unjudged-several = { $first } and { $more } more: { $reason }
unjudged-in-sandbox = { $reason }; if it works for you, try --sandbox off

## The next step.

next-explain = To see the first failing case and its true answer:
next-judge = To run that case again:
next-all-cases = Only that case was run; leave out --id to run them all.
