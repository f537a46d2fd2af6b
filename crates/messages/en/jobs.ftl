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
