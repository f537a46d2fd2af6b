### What `audit`, `bench`, `export` and `gen` say, in English.

## What an audit finds wrong with a case or a solution.

flaw-several-cases = its file holds several cases, and a program reads only one
flaw-same-case = it is the same case as { $first }
flaw-line = line { $line } of the input is { $found }, and not { $wanted }
flaw-more-input = the input goes on after the case, with { $found }
flaw-answer = the answer file has { $found }, and not `{ $wanted }`
flaw-empty = empty
flaw-utf-16 = { $file ->
        [input] the input
       *[answer] the answer file
    } is in UTF-16
flaw-byte-order-mark = { $file ->
        [input] the input
       *[answer] the answer file
    } starts with a byte-order mark
flaw-carriage-returns = { $file ->
        [input] the input
       *[answer] the answer file
    } ends its lines with a carriage return alone
flaw-passes = it passes every case

## The `detail` of each finding.

audit-invalid = { $fault }; mend it or remove it
audit-invalid-answer = { $fault }; correct the answer
audit-out-of-bounds = { $fault }, so a right solution may fail it; make it smaller or remove it
audit-malformed = { $fault }; `export` writes clean files
audit-wrong-answer = { $fault }; correct it
audit-missing-answer = { $fault }; `solve --write-answers` adds it, with --force if its file is empty
audit-duplicate = { $fault }; remove it
audit-uncaught = such a program passes: { $fault }; --fill adds a case that fails it
audit-partly-caught = such a program can pass: { $fault }; --fill adds a case that fails it
audit-solution = { $fault }; --fill adds one that it fails, if the built-in suite has one
audit-uncovered = there is no case in which { $fault }; --fill adds one

## What stands above all the findings of one sort, on a terminal and on the page.

mend-invalid = The case or its answer cannot be read. Mend it or remove it.
mend-out-of-bounds = A right solution may fail a case past the statement's bounds. Make it smaller or remove it.
mend-malformed = A program would misread the file. `export` writes clean files.
mend-wrong-answer = The stored answer is wrong. Correct it.
mend-missing-answer = `solve --write-answers` adds the answer, with --force if its file is empty.
mend-duplicate = An earlier case is the same. Remove this one.
mend-uncaught = Such wrong programs can pass. --fill adds cases that fail them.
mend-uncovered = There is no such case. --fill adds them.
mend-more = and { $count } more
mend-verbose = --verbose shows every finding in full.

## The last lines of `audit`.

audit-catches = { $cases } { $cases ->
        [one] case catches
       *[other] cases catch
    } { $caught } of { $known } known mistakes of { $problem }
audit-catches-solutions = { $cases } { $cases ->
        [one] case catches
       *[other] cases catch
    } { $caught } of { $known } known mistakes of { $problem }, and { $failed } of your { $solutions } { $solutions ->
        [one] wrong solution
       *[other] wrong solutions
    }
audit-no-legal-case = No case is legal
audit-added = { $count ->
        [0] No case was added
        [1] 1 case added: { $first }
       *[other] { $count } cases added: { $first } to { $last }
    }
audit-findings = { $count ->
        [0] No finding
        [1] 1 finding: { $counts }
       *[other] { $count } findings: { $counts }
    }

## The page of an audit.

audit-page-clean = Nothing to mend.
audit-page-to-mend = What to mend
audit-page-more = And { $count } more; --format csv lists them all.
audit-page-problem = Problem { $problem }
audit-page-solution = your wrong solution, which is run only up to its first failure
audit-page-matrix = Which cases catch which mistakes
    .note = A dot means that a program with that mistake fails that case. The shaded cases catch nothing that the others do not.
    .share = { $columns } of the { $cases } cases have a column.
    .mistake = mistake
    .cases = cases
    .partly = (some forms of it still pass)
audit-page-spreads = Sizes and answers
audit-page-spare = Cases that catch nothing that others do not
    .none = There is none.
    .note = Without these { $count }, the rest would catch the same known mistakes and reach the same bounds. They may still catch mistakes that are not known.
chart-n = Cases by N
chart-h = Cases by H
chart-answer = Cases by answer
chart-digits = Cases by digits of the answer; 0 is no route

## `export` and `gen`.

export-needs-csv = --to csv writes one CSV file; give -o FILE.csv, and not { $name }
export-many-files = these cases are many files; give -o FOLDER or -o FILE.zip
export-needs-folder = these cases go to a folder or a .zip, and { $name } is neither
export-older-files = { $folder } also holds { $count } { $count ->
        [one] older file
       *[other] older files
    }
export-written = { $count } { $count ->
        [one] case
       *[other] cases
    } of { $problems } written
gen-needs-folder = gen writes a folder or a .csv, and { $name } is neither
gen-written = { $count } { $count ->
        [one] case
       *[other] cases
    } written

## `bench`.

bench-give-threads = give numbers from 1 to 1024, such as 1,2,4
bench-give-percent = give a number from 0 up, such as 20
bench-input-twice = standard input cannot be both the baseline and a SOURCE; give one as a file
bench-too-many-threads = { $threads } threads share { $cores } { $cores ->
        [one] core
       *[other] cores
    }, so they cannot all run at once
bench-engine-too-slow = `{ $engine }` solved none of the first { $kind } cases within a second, so it is not measured on them
bench-invalid-cases = { $count } { $count ->
        [one] INVALID case
       *[other] INVALID cases
    } left out; `solve` names the faults
bench-unsure = the spread of { $count } { $count ->
        [one] figure
       *[other] figures
    } could hide a change as large as the tolerance; measure both runs on a quieter machine, or give a --tolerance above their spread_pct
bench-engines-differ = the engines disagree on { $differing } of { $count } { $count ->
        [one] case
       *[other] cases
    }
bench-engines-agree = The engines agree on the { $count } { $count ->
        [one] case
       *[other] cases
    } that `backtrack` was sampled on.
bench-conditions = ladderpipe { $version } on { $machine }, --max-added { $cap }
bench-cases = { $count } { $count ->
        [one] case
       *[other] cases
    }
bench-figures = { $count } { $count ->
        [one] figure
       *[other] figures
    }
bench-no-clear-result = No clear result
bench-regressions = { $count ->
        [0] No regression
        [1] 1 regression
       *[other] { $count } regressions
    }
bench-all-compared = { $result } in { $count } { $count ->
        [one] figure
       *[other] figures
    }
bench-some-compared = { $result } in the { $compared } of { $count } { $count ->
        [one] figure
       *[other] figures
    } that the baseline has

## The baseline of `bench`.

baseline-figure = { $figure } on { $threads } { $threads ->
        [one] thread
       *[other] threads
    }
baseline-no-rows = no rows
baseline-left-out = this run leaves out { $count } { $count ->
        [one] figure
       *[other] figures
    } of the baseline: { $figures }
baseline-processor = the baseline had another processor: { $old }, not { $new }
baseline-instructions = the baseline had another instruction set: { $old }, not { $new }
baseline-max-added = the baseline had another --max-added: { $old }, not { $new }
baseline-cases = the baseline had another workload: { $old } { $kind } { $old ->
        [one] case
       *[other] cases
    }, not { $new }
baseline-sample = the baseline had another workload: { $old } { $kind } { $old ->
        [one] case
       *[other] cases
    } for `{ $engine }`, not { $new }
baseline-size = the baseline had another workload: { $kind } cases of { $old } bytes, not { $new }
figures-repeated = this figure is repeated from line { $line }
    .hint = keep the rows of one run
figures-no-column = no { $name } column, so this is not a table from `bench`
    .hint = `ladderpipe bench -o FILE` writes one
figures-two-columns = two columns are called `{ $name }`
    .hint = rename one of them
figures-no-number = the row has no { $name } above 0
figures-bad-number = { $name } is { $cell }, which is not a number from 0 up

## The page of `bench`. A section has `.note` above its plots, or `.empty` in their place.

bench-page-ratios = Against the baseline
    .note = A bar that ends before the mark is slower than the baseline. Red is slower and green is faster by more than the tolerance, and amber is too uneven to tell.
bench-page-stages = Throughput by stage
    .note = End to end is parsing, solving and formatting together.
    .empty = Nothing was measured.
bench-page-scaling = Scaling by threads
    .note = The speed-up over the fewest threads. The dashed line is perfect scaling.
    .empty = Only one number of threads was measured; --threads 1,2,4 measures three.
bench-page-engines = The two engines
    .note = Each engine has as many of the first cases as it solves in a fraction of a second.
    .empty = Only one engine was measured.
bench-page-figures = Every figure
plot-stages = { $kind }, with the { $engine } engine
plot-engines = { $kind }, { $threads }: { $one } solves at { $factor }× { $other }
plot-threads = { $count } { $count ->
        [one] thread
       *[other] threads
    }
plot-thread-axis = threads
plot-rate = cases a second
plot-logarithmic-rate = cases a second, logarithmic
plot-ratio = throughput over the baseline's
plot-baseline = baseline
