### The explanations of `judge` and `explain`, in English. Each language has the same messages.

## The labels of a finding. Each fits 12 columns.

label-failed-on = failed on
label-input = input
label-shrunk-input = shrunk input
label-smallest = smallest
label-printed = it printed
label-expected = right answer
label-cause = cause
label-stderr = stderr
label-answers = answers
label-compiler = compiler
label-not-judged = not judged
label-mistake = mistake
label-line = in the code
label-evidence = evidence
label-advice = look for
label-shared = in common
label-hint = hint

## What follows a verdict's letters.

verdict-AC = accepted
verdict-WA = wrong answer
verdict-TLE = time limit exceeded
verdict-MLE = memory limit exceeded
verdict-OLE = output limit exceeded
verdict-RE = runtime error
verdict-CE = compile error
verdict-INVALID = not judged
verdict-MISSING = no solution was found

## The last lines of `judge`.

judged-passed = passed { $passed } of { $cases }; at most { $time } ms of { $time-limit }, { $memory } MB of { $memory-limit }
judged-stress =
    Stress with --seed { $seed }: passed { $count ->
        [one] 1 fresh case
       *[other] { $count } fresh cases
    }
judged-warm =
    Times of { $count ->
        [one] 1 case
       *[other] { $count } cases
    } are from warm runs, without start-up; --fresh times it too.
judged-fresh = Each case was timed in a new JVM, with its start-up.
judged-cases =
    { $cases ->
        [one] 1 case
       *[other] { $cases } cases
    }: { $counts } in { $seconds } s
judged-solutions = { $solutions } solutions: { $counts } in { $seconds } s
judged-class =
    { $passing } of { $solutions ->
        [one] 1 solution
       *[other] { $solutions } solutions
    } pass

## The titles of the problems.

title-15684 = Ladder
title-17070 = Pipe 1
title-17069 = Pipe 2

## How a run ended. In English these are also the `detail` column.

differs = line { $line }: it printed "{ $printed }", and "{ $expected }" is right
differs-short = line { $line }: its output ends before "{ $expected }"
differs-long = line { $line }: it printed "{ $printed }" after the whole answer
past-bounds = the case is past the statement's bounds ({ $bound })
sandbox-refused = the sandbox has refused it something ({ $said })
    .remedy = if you trust it, give --sandbox off
ended-silent = it printed nothing
ended-invisible = it printed the invisible character U+{ $code }
ended-exit = exit code { $code }
ended-signal = killed by { $signal }
ended-memory = over { $limit } MB of memory
ended-output = over { $limit } KiB of output
ended-files = it wrote too much to files, or made too many
ended-processes = it started too many processes or threads
ended-time = over { $limit } of CPU time
ended-asleep = still asleep or waiting after { $time }
ended-late = took { $taken } s of { $limit } s
ended-unfinished = took { $taken } s of { $limit } s, and was stopped unfinished

## The other facts of a finding.

input-too-long = too long to show
    .remedy = --save FILE writes it
private-case = one of your teacher's own cases, which is not shown
not-your-fault = it could not be marked automatically; your teacher has the reason
slow-earlier =
    right on the { $count ->
        [one] earlier case
       *[other] { $count } earlier cases
    }
slow-right = right on this one, though late
slow-wrong = { $verdict } on this one, even with more time
source-line = line { $line }: { $source }
printed-more =
    … and { $count ->
        [one] 1 line
       *[other] { $count } lines
    } more
index-read =
    read out of bounds of { $array ->
        [global] a global array
        [heap] an array on the heap
       *[stack] a local array
    }
index-write =
    write out of bounds of { $array ->
        [global] a global array
        [heap] an array on the heap
       *[stack] a local array
    }
index-of-container = index out of bounds for a std::{ $container }
hint-machines = machines differ, and Baekjoon's may have been faster; --time-limit sets the limit
hint-pypy = this ran on CPython, and PyPy is often much faster; pypy3 is used if it is installed and takes the source
hint-stack = the stack counts as memory, so a recursion that never ends can look like this
hint-queue = so can a queue or a list that keeps every route or every ladder that is tried
hint-sandbox = in the sandbox a command cannot use your other files; if it needs them, give --sandbox off
hint-order = it is right on the same rungs listed from the top down; the statement allows any order

## The evidence for a diagnosis.

evidence-simulation = the mistake predicts its answer on all { $tried } cases tried, { $wrong } wrong
evidence-simulation-answered = the mistake predicts its answer on all { $tried } cases that it answered, { $wrong } wrong
evidence-never-low = too high or -1 on { $wrong } of { $tried } cases tried, and never too low
evidence-extra = the answer is among its words on { $right } of { $tried } cases tried
evidence-none =
    no known mistake fits; it fails on { $failing } of { $tried ->
        [one] 1 case
       *[other] { $tried } cases
    } tried
evidence-same = it does the same on all { $tried } cases tried
evidence-slow = right on all { $right } cases that it finished
evidence-table =
    it has counted too many routes elsewhere to have walked them, but does not end here
    a memo that forgets a count of 0 can do that, and so can a loop that never ends
evidence-exit = it had printed the right answer in { $right } of the { $tried } runs that ended so
evidence-harmless-index = that line goes out of bounds, though also on cases that it passes
evidence-sanitizer = found by running this input under the compiler's sanitizers
shared-features =
    all { $failing } failing cases: { $features }
    of the { $passing } passing cases, { $alike ->
        [0] none is
        [one] only 1 is
       *[other] only { $alike } are
    } like that

## Mistakes on the ladder, as NAME--VARIANT: what the program does, and what to look for.

right-of-last-line--one-line = it adds rungs to the right of line N
    .advice = the column loop's end: N lines have only N - 1 gaps
left-of-first-line--one-line = it adds rungs to the left of line 1
    .advice = a column loop that starts at 0, though lines count from 1
outside-the-rows--spare-rows = it adds rungs below row H or, to the same effect, above row 1
    .advice = a row loop, in the search and in the walk, that leaves 1 to H
touching-rungs--any = it lets two rungs on a row share a line
    .advice = the test before a rung is added: both neighbours must be empty
touching-rungs--given = it lets a new rung touch a given one
    .advice = the test before a rung is added: both neighbours must be empty
touching-rungs--added = it lets two added rungs touch each other
    .advice = free places listed once: adding a rung also blocks its neighbours
touching-rungs--left = it lets a new rung touch the one on its left
    .advice = the test before a rung is added: both neighbours must be empty
touching-rungs--right = it lets a new rung touch the one on its right
    .advice = the test before a rung is added: both neighbours must be empty
odd-columns--before = it gives up if over three columns hold an odd number of rungs
    .advice = a count of each column's rungs: a solved ladder can have odd ones
odd-columns--least = it takes the number of odd columns for the fewest rungs needed
    .advice = a count of each column's rungs: a solved ladder can have odd ones
odd-columns--inside = its search backs out when too many columns are odd
    .advice = a count of each column's rungs: a solved ladder can have odd ones
odd-columns--only-there = it adds rungs only to columns that hold an odd number of them
    .advice = a count of each column's rungs: a solved ladder can have odd ones
odd-columns--as-answer = it prints the number of columns with an odd number of rungs
    .advice = a count of each column's rungs: a solved ladder can have odd ones
odd-columns--some-way = it fails only where odd columns outnumber the rungs needed
    .advice = a count of each column's rungs: a solved ladder can have odd ones
wrong-cap--two = it stops at two rungs, though three may be added
    .advice = the limit on the depth: 0, 1, 2 and 3 are answers, and 4 is not
wrong-cap--four = it goes on to four rungs, though only three may be added
    .advice = the limit on the depth: 0, 1, 2 and 3 are answers, and 4 is not
misses-a-fix--first-row = it never adds a rung on row 1
    .advice = the row loop's bounds, and whether rows count from 0 or from 1
misses-a-fix--last-row = it never adds a rung on the last row
    .advice = the row loop's bounds, and whether rows count from 0 or from 1
misses-a-fix--first-column = it never adds a rung between lines 1 and 2
    .advice = the column loop's bounds, and any guard on the neighbours' index
misses-a-fix--last-column = it never adds a rung between the last two lines
    .advice = the column loop's bounds, and any guard on the neighbours' index
misses-a-fix--first-slot = it never tries the very first place for a rung
    .advice = the first call of the search: it may start one place too late
misses-a-fix--last-slot = it never tries the very last place for a rung
    .advice = the end of the search: it may stop one place too early
misses-a-fix--same-row = it never adds two rungs on one row
    .advice = where the search goes on after a rung: the rest of its row counts
misses-a-fix--same-column = it never adds two rungs to one column
    .advice = where the search goes on: two rungs in a column need not cancel
misses-a-fix--step-left = it misses fixes in which a lower rung lies further left
    .advice = the inner loop's start: on each later row it must go back to 1
misses-a-fix--bare-column = it never adds a rung to a column that has none
    .advice = a short cut for empty columns: a fix may have to go through one
misses-a-fix--below-every-rung = it never adds a rung below the lowest given one
    .advice = where the height comes from: it is H, whatever rungs are given
misses-a-fix--no-rung = it misses that a ladder may need no rung at all
    .advice = a check of the ladder as given, before any rung is added
misses-a-fix--first-found = it prints the first fix that it finds, and not the smallest
    .advice = an exit at the first success: try 0 rungs, then 1, 2 and 3
misses-a-fix--memo = it takes two ladders for the same if their lines end alike
    .advice = the key of the visited set: the places that are left matter too
misses-a-fix--some-way = it passes over some fixes, though it knows a solved ladder
    .advice = a pruning, a loop's start or end, or a rung that is not undone
no-minus-one--other = where the answer is -1 it prints something else, or nothing
    .advice = what is printed when the search has found no fix

## Mistakes on the pipe.

goal-wall--ignored = it counts routes that end on the goal when the goal is a wall
    .advice = the order of the tests: the walls come before the arrival
goal-wall--tested-first = it counts a move onto the goal without looking for walls
    .advice = the order of the tests: the walls come before the arrival
diagonal-past-wall--both = it moves diagonally past a wall on either side
    .advice = the diagonal's test: right, below and diagonal must all be empty
diagonal-past-wall--right = it moves diagonally past a wall on the right
    .advice = the diagonal's test: right, below and diagonal must all be empty
diagonal-past-wall--below = it moves diagonally past a wall below
    .advice = the diagonal's test: right, below and diagonal must all be empty
diagonal-past-wall--either = it moves diagonally unless both side cells are walls
    .advice = the diagonal's test: right, below and diagonal must all be empty
diagonal-past-wall--some-headings = from one of its three headings it moves diagonally past a wall
    .advice = the diagonal's test: right, below and diagonal must all be empty
sharp-turn--both = it turns the pipe by 90°
    .advice = the moves from each heading: the pipe turns by 45° at most
sharp-turn--down = it turns the pipe by 90°, from across to down
    .advice = the moves from each heading: the pipe turns by 45° at most
sharp-turn--across = it turns the pipe by 90°, from down to across
    .advice = the moves from each heading: the pipe turns by 45° at most
overflow--32-bits = it counts in 32 bits, and the count needs up to 51
    .advice = the table, each sum and the output: C needs long long, Java long
overflow--16-bits = it counts in 16 bits, which is too few
    .advice = a short in the table or in a sum
enters-a-wall--first-row = it runs on through a wall in the first row
    .advice = how the first row is filled: nothing past a wall is reached
enters-a-wall--diagonal = it moves diagonally onto a wall
    .advice = the diagonal's test: right, below and diagonal must all be empty
enters-a-wall--straight = it moves across or down onto a wall
    .advice = the test of a straight move: the cell ahead must be empty
misses-a-move--from-diagonal = it leaves out one of the moves of a diagonal pipe
    .advice = the list of moves: two from across, two from down, three from diagonal
misses-a-move--from-straight = it leaves out one of the moves of a straight pipe
    .advice = the list of moves: two from across, two from down, three from diagonal
misses-a-move--at-goal = it leaves out the routes that reach the goal in one heading
    .advice = the last sum: all three headings count
wrong-start--heading = it starts with the pipe lying the wrong way
    .advice = the start: the head is on (1, 2), and the pipe lies across
wrong-start--cell = it starts with the head on (1, 1)
    .advice = the start: the head is on (1, 2), and the pipe lies across
wrong-start--transposed = it starts downwards, or has rows and columns exchanged
    .advice = the start: the head is on (1, 2), and the pipe lies across
modulus--taken = it prints the remainder of the count
    .advice = a % that the statement does not ask for

## Mistakes on any problem.

reads-a-file--input = it reads a local file, and not standard input
    .advice = remove the line that opens the file; the case is on standard input
extra-output--words = it prints the answer among other things
    .advice = a debugging line or a prompt: only the answer may be printed
no-output--silent = it prints nothing
    .advice = a print that is never reached, or a buffer that is never flushed
no-output--to-a-file = it writes to a file, and not to standard output
    .advice = remove the line that opens the file
out-of-bounds--index = it indexes past the end of an array, or before its start
    .advice = the array's size at the largest input, and indexes with + 1 or - 1
too-slow--ladder = it is right wherever it finishes, but runs out of time on a large ladder
    .advice =
        try each set of rungs once, in one order, and never a fourth rung
        try 0, 1, 2 and then 3 rungs, and stop at the first fix
        a rung moves two lines: back out if over 2 × the rungs left are astray
too-slow--pipe = it is right wherever it finishes, but runs out of time on a large grid
    .advice =
        if you follow each route, keep one count for each cell and heading instead
        if you have a memo, it must remember a count of 0 too
too-slow--table = it is right, even on very many routes, but late
    .advice = work that is done more than once, and how the input is read
void-main--exit = it has void main, so its exit code is left to chance
    .advice = write int main, and end it with return 0
void-main--unbuilt = it has void main, which C++ does not allow
    .advice = write int main, and end it with return 0
exit-code--other = it prints the right answer, but ends with a code other than 0
    .advice = what main returns, and each call of exit: only 0 means success
cpp-as-c--extension = this is C++, but a file that ends in .c is built as C
    .advice = rename the file so that it ends in .cpp
visual-studio-only--function = it calls scanf_s or the like, which only Visual Studio has
    .advice = drop the _s; #define _CRT_SECURE_NO_WARNINGS quiets Visual Studio

## What cases may have in common.

feature-most-lines = N = 10
feature-most-rows = H = 30
feature-two-lines = N = 2
feature-one-row = H = 1
feature-no-rung = M = 0
feature-needs-none = no rung is needed
feature-needs-one = one rung is needed
feature-needs-two = two rungs are needed
feature-needs-three = three rungs are needed
feature-cannot-be-fixed = the answer is -1
feature-needs-several = two or three rungs are needed
feature-braid = odd columns outnumber the rungs needed
feature-detour = the fix moves a line that is already in place
feature-fix-in-first-row = the fix needs row 1
feature-fix-in-last-row = the fix needs the last row
feature-fix-in-first-column = the fix needs the first column
feature-fix-in-last-column = the fix needs the last column
feature-fix-shares-a-row = the fix has two rungs on one row
feature-fix-shares-a-column = the fix has two rungs in one column
feature-fix-steps-left = a lower rung of the fix lies further left
feature-fix-in-a-bare-column = the fix needs a column that has no rung
feature-fix-below-every-rung = the fix lies below every given rung
feature-more-lines-than-rows = N > H
feature-more-rows-than-lines = H > N
feature-rung-in-first-row = a rung is given on row 1
feature-rung-in-last-row = a rung is given on the last row
feature-rung-in-first-column = a rung is given in the first column
feature-rung-in-last-column = a rung is given in the last column
feature-heavy = a plain search has much to try
feature-side-3 = N = 3
feature-side-16 = N = 16
feature-side-32 = N = 32
feature-side-from-16 = N is 16 or more
feature-side-past-16 = N is over 16
feature-wall-on-goal = the goal is a wall
feature-no-route = there is no route
feature-some-route = there is a route
feature-count-past-31-bits = the count is 2³¹ or more
feature-count-from-a-million = the count is 1,000,000 or more
feature-no-wall = there is no wall
feature-some-wall = there is a wall
feature-wall-before-goal = (N - 1, N - 1) is a wall
feature-wall-in-first-row = the first row has a wall
feature-wall-in-last-row = the last row has a wall
feature-wall-in-last-column = the last column has a wall

## The words in pictures. The first three fit 5 columns.

picture-start = start
picture-given = given
picture-fixed = fixed
picture-added = added
picture-trace = a line that ends elsewhere
picture-no-such-line = no such line
picture-no-such-row = no such row
picture-touches = rungs touch
picture-wall = wall
picture-route = route
picture-wrong-move = illegal move

## The caption of a ladder. A rung is written as its row and its column.

ladder-ends =
    { $count ->
        [0] As given, every line ends where it starts.
       *[other] As given, { $count } lines end elsewhere: { $lines }.
    }
ladder-misstep =
    With this mistake { $count ->
        [one] 1 rung ({ $rungs }) seems
       *[other] { $count } rungs ({ $rungs }) seem
    } to fix it, as drawn.
ladder-unknown = The answer is not known: the search ran out of time.
    .short = answer not known
ladder-within-cap =
    { $count ->
        [0] The answer is 0: no rung is needed.
        [one] The answer is 1: add 1 rung ({ $rungs }); no fewer will do.
       *[other] The answer is { $count }: add { $count } rungs ({ $rungs }); no fewer will do.
    }
    .short = answer { $count }
ladder-past-cap =
    The answer is -1: it needs { $count ->
        [one] 1 rung
       *[other] { $count } rungs
    } ({ $rungs }), and at most { $most } may be added.
    .short =
        answer -1: needs { $count ->
            [one] 1 rung
           *[other] { $count } rungs
        }
ladder-none-within-cap =
    The answer is -1: no set of up to { $most ->
        [one] 1 rung
       *[other] { $most } rungs
    } fixes it.
    .short = answer -1
ladder-impossible = The answer is -1: it cannot be fixed, however many rungs are added.
    .short = answer -1: cannot be fixed

## The caption of a grid.

grid-key = Each number counts the routes that bring the head to that cell.
grid-key-by-heading = Each cell counts the routes that reach it across (→), down (↓) and diagonal (↘).
grid-too-large = The grid is too large to show the count at each cell.
grid-misstep = With this mistake the marked route counts, though { $from } → { $to } is illegal.
grid-unknown = The count ran out of time, so the answer is not known.
    .short = answer not known
grid-goal-is-wall = The answer is 0: the goal { $goal } is a wall.
grid-no-route = The answer is 0: no route reaches { $goal }.
grid-answer = The answer is { $answer }, the count at { $goal }.
    .short = answer { $answer }
grid-answer-and-route = The answer is { $answer }, the count at { $goal }; one route is marked.
