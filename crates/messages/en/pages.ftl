### The pages of results.

## Any page of a table.

page-warnings =
    { $count ->
        [one] 1 warning
       *[other] { $count } warnings
    }

## The page of `solve`, `grade`, `judge` and `diff`.

page-filter = Filter
page-all = All
page-scoreboard = Scoreboard
page-scoreboard-of = Scoreboard of { $problem }
page-findings = Why they fail
page-failures = Failures
page-first-failures = The first { $shown } of { $failures }. The rest are counted above; -o FILE.csv lists them all.
page-every-row = Every row
page-first-rows = The first rows
page-many-rows = This run has { $rows } rows, and a page lists them all only up to { $most }; -o FILE.csv lists every one.
page-no-row = There is no row to list.
page-only-counted = These rows are only counted here; -o FILE.csv lists them.
