### The errors, warnings and findings of the jobs.

## Why a job has no result.

job-cannot-read = cannot read { $path }: { $why }
job-cannot-write = cannot write { $path }: { $why }
job-in-the-way = { $path } is there already and differs; choose another place, or give --force
job-not-empty = { $path } holds other files; choose another folder, or give --force
job-is-an-input = will not overwrite { $path }, which is one of the inputs; choose another place
job-unfit-cases =
    nothing was exported; mend or remove { $count ->
        [one] 1 case
       *[other] { $count } cases
    }: { $faults }
job-grade-lists-the-rest = `grade` lists the rest
job-cannot-fill = --fill adds files to a folder of case files, which { $path } is not; run `ladderpipe export { $path } -o FOLDER` first, and fill that folder
job-too-few-distinct =
    only { $count ->
        [one] 1 different case
       *[other] { $count } different cases
    } of { $problem } could be made; ask for fewer, or leave out --distinct
job-solution-without-cases = there are no cases for { $name }; put the number of one of the audited problems in its path
job-solution-not-run = { $name } cannot be run, so it says nothing of the cases: { $why }
job-no-case = no case found
job-no-puzzle = --cases holds no ladder and no grid; for the tests of any other problem, give --problem FOLDER
job-no-puzzle-for-a-fault = --cases holds no ladder and no grid ({ $fault }); for the tests of any other problem, give --problem FOLDER
job-several-cases = the source has { $count } cases; choose one with --id: { $ids }
job-unknown-id = no case has the id `{ $id }`; the ids are { $ids }
job-unknown-family = no family is called `{ $name }`; choose from { $known }
job-repeated-id = { $path }:{ $line }: the id `{ $id }` is repeated from line { $first-line }, more often than in the other table, so its rows cannot be matched
job-too-many-rows = { $path } has too many rows to compare; split it
job-no-figure-in-common = { $path } has no figure in common with this run (it has { $figures }); give the SOURCE, --problem, --engine and --threads that it was measured with
job-no-source-file = no source file in { $path }
job-unknown-language = { $path }: { $why }; give any other program as --run 'CMD'
job-no-problem = which problem? Give --problem 15684, 17070, 17069 or a FOLDER, or put the number or the Korean title in the solution's path
job-only-other-problems = the paths name only other problems; to judge a file all the same, name the file itself and give --problem
job-no-solutions-in-table = { $path } has no solutions in it; give a table that `judge -o` has written
job-unknown-problem = { $path } is no folder, and none of the built-in problems 15684 (ladder), 17070 (pipe) and 17069
job-unjudgeable = { $path } cannot be judged: { $why }
job-unconfined = { $why }, and { $name } may be somebody else's code, which could do whatever you can; if you trust it, give --sandbox off
job-unplaced = its path names no problem, and { $why }; put the problem's name in its path
job-too-busy = the machine is too busy to run it, even with no other case beside it
job-no-threads = cannot start the threads: { $why }
job-cancelled = interrupted
job-panicked = a worker thread has failed, which is a bug: { $why }
job-no-reason = it gave no reason

## The problems of a run, and their cases.

catalogue-same-name = two problems are called { $name }; rename the folder of one
catalogue-problems = { $error }. The problems of this run: { $known }
catalogue-problems-of-library = { $error }. The problems of this run, where each subfolder of { $path } is one: { $known }
catalogue-no-problems = none
catalogue-cases-for-several = --cases cannot serve several folders' problems; put each one's tests in its folder
catalogue-no-stress = --stress tries nothing on { $path }; it needs a generator and a reference, such as generator.py and correct.py
loaded-wider-ladders = the ladders are taken for { $problem }, since case { $id } is past the bounds of { $usual }; --problem says which it is
loaded-wider-grids = the grids are taken for { $problem }, since case { $id } is past the bounds of { $usual }; --problem says which it is
loaded-stored-answer = the stored answer is { $stored }, but the true one is { $true }
loaded-no-answer = no answer is stored; the true one is { $true }
loaded-none-for-problem = none of the cases is for { $problem }, so its suite is used
loaded-true-answer-is-used = case { $id } is run against its true answer: { $why }
loaded-past-bounds =
    left out { $count ->
        [one] 1 case
       *[other] { $count } cases
    } past the statement's bounds ({ $bound }): { $ids }
loaded-none-left = no case is left to mark by; { $why }

## Judging.

job-no-sandbox = { $why }; a solution can do whatever you can, so judge only code that you trust
placing-not-built = it does not compile
placing-passes-none = it passes the first cases of none
placing-passes-several = it passes the first cases of { $problems }
placing-and = { $first } and { $next }

## Why a problem's folder cannot be judged.

folder-is-no-folder = it is no folder; if it is an archive, unpack it
folder-holds-problems = its subfolders are problems; name one, such as { $path }, or give it as --problems
folder-guess-is-skipped = skipped; if it is an input, end its name in .in
folder-is-interactive = it is interactive, which is not supported
folder-is-unreadable = it cannot be read: { $why }
folder-checker-in-no-language = its { $name } is in no known language
folder-bad-yaml = its { $name } is not valid YAML: { $why }
folder-yaml-without-keys = its { $name } is no list of `key: value` lines
folder-bad-limit = { $key } in its { $name } is no number above 0
folder-kind-is-unsupported = it is a { $kind } problem, which is not supported
folder-includes-code = it adds the code in `include` to each solution, which is not supported
folder-lacks-validator = it asks for its own output validator, and has none
folder-flag-lacks-number = its flag { $flag } has no number after it
folder-unknown-flag = the default output validator has no flag { $flag }
folder-bad-time-limit = its time limit is no number of seconds above 0
folder-program-in-no-language = { $path } is in no known language
folder-has-no-answer = it has no answer, and no reference solution such as correct.cpp
folder-has-no-test = it has no test, such as 1.in with 1.out, and no generator

## A folder's cases and programs.

folder-gives-no-case = { $path } gives no legal case
folder-tests-too-large = the tests of { $path } are past the size limit: they may take { $most } GiB
folder-case-has-no-answer = it has no answer, and the folder has no reference
folder-stored-answer-differs = case { $id } of { $problem } is run against the reference's answer; the stored one differs
folder-on-case = on case { $id }, { $why }
folder-file-too-large = past the size limit: a test's file may take { $most } MiB
folder-lacks-checker = { $path } allows several right outputs and has no checker, so a different output may be right; for decimals, give --float-tolerance
folder-input-rejected = { $name } rejects the input: { $said }
folder-all-inputs-rejected = { $why }; it rejects every other input that was tried too
folder-program-failed = { $name } has failed: { $why }
folder-lacks-header = it needs { $header }; put that beside the problem, or above it
folder-program-not-built = { $name } does not build: { $why }
folder-program-not-run = { $name } cannot be run: { $why }
folder-generators-unused = the generators of { $path } are not used, since it has no reference
folder-slow-generators = { $problem } is slow to make cases, so only { $seeds } seeds are tried
folder-generated-left-out =
    left out { $count ->
        [one] 1 generated case
       *[other] { $count } generated cases
    } of { $problem }, such as { $id }: { $why }
folder-has-no-reference = { $path } has no reference solution to work out the answers; add one such as correct.py
folder-stored-differs = line { $line }: stored "{ $stored }", true "{ $true }"
folder-stored-is-short = line { $line }: stored nothing more, true "{ $true }"
folder-stored-is-long = line { $line }: stored "{ $stored }", true nothing more

## Finding the solutions.

finding-quoted-by-git = Git has quoted this name; pass the list with `git diff -z --name-only | xargs -0`
finding-link-leads-outside = it is a link that leads outside, so it is not followed
finding-link-to-no-source = it is a link to what is no source, so it is not followed
finding-link-to-others = it is a link to somebody else's files, so it is not followed
finding-not-there = skipped { $name }, which is not there
finding-no-source = it is no source
finding-sources-too-large = past the size limit: the sources of one run may take { $most } MiB
finding-unreadable-file = the file cannot be read: { $why }
finding-unreadable-folder = the folder cannot be read: { $why }
finding-other-archive = only zip and tar are opened; unpack it first
finding-problem-and-why = { $problem } ({ $why })
finding-unjudgeable =
    skipped { $count ->
        [one] 1 solution
       *[other] { $count } solutions
    } of { $problems ->
        [one] 1 problem
       *[other] { $problems } problems
    } that cannot be judged: { $reasons }
finding-files =
    { $count ->
        [one] 1 file
       *[other] { $count } files
    }
finding-skipped-of-other-problems = skipped { finding-files } of other problems: { $names }
finding-skipped-not-in-library = skipped { finding-files } of problems that the library lacks: { $names }
finding-skipped-without-problem = skipped { finding-files } with no problem in the path (add its number, or give --problem): { $names }
finding-skipped-without-problem-among-others = skipped { finding-files } with no problem in the path, where others have one (add it, or name the file): { $names }
finding-skipped-of-no-student = skipped { finding-files } that no student's name matches: { $names }
finding-skipped-in-no-language = skipped { finding-files } in no known language: { $names }
finding-skipped-unused = skipped { finding-files } with no entry point, which no solution needs: { $names }
finding-skipped-file = skipped { $name }: { $why }

## Comparing two runs.

diff-rows =
    { $count ->
        [one] 1 row
       *[other] { $count } rows
    }
diff-outputs =
    { $count ->
        [one] 1 output
       *[other] { $count } outputs
    }
diff-solutions =
    { $count ->
        [one] 1 solution
       *[other] { $count } solutions
    }
diff-not-all-compared = Not all could be compared in { $whole }
diff-nothing-to-compare = Nothing to compare in { $whole }
diff-no-difference = No difference in { $whole }
diff-no-regression = No regression in { $whole }
diff-regressions =
    { $count ->
        [one] 1 regression
       *[other] { $count } regressions
    } in { $whole }
diff-partly-compared = { $names } may have got worse on cases that only one of the runs has tried; write the baseline again with -o, and give neither run --max-failures
diff-passed-over = the baseline has { diff-solutions } that this run has found and not judged: { $names }; give the --problem or --problems that it was written with
diff-repeated-id = the id `{ $id }` is repeated, so its rows were matched in order
diff-unreadable = { diff-outputs } could not be read; the table says why
diff-nothing-shared = { $old } and { $new } share nothing to compare: no output with a word in it, and no case that was run
diff-skipped = { diff-rows } could not be compared, for a SKIP in either table; `judge -o FILE` goes on after a wrong answer
diff-no-shared-case = { $count } of { $whole } could not be compared, since the baseline shares no case with this run; give the cases and the problem that it was written with, or write it again with -o
diff-none-judged = none of the baseline's solutions was judged, so nothing could be compared
diff-no-solution = No regression: none of the files is a solution to a known problem
diff-not-judged = { $count } of { $whole } could not be judged
diff-no-regression-in-part = No regression in { $whole }, on the cases that both runs have tried
diff-verdict-on-case = { $verdict } on { $case }
