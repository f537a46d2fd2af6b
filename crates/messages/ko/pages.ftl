### The pages of results.

## Any page of a table.

page-warnings = 경고 { $count }개

## The page of `solve`, `grade`, `judge` and `diff`.

page-filter = 걸러 보기
page-all = 전체
page-scoreboard = 채점 현황
page-scoreboard-of = { $problem } 채점 현황
page-findings = 틀린 이유
page-failures = 통과하지 못한 케이스
page-first-failures = { $failures }개 중 처음 { $shown }개입니다. 모두 보려면 -o FILE.csv로 저장하세요.
page-every-row = 모든 행
page-first-rows = 앞부분의 행
page-many-rows = 결과는 모두 { $rows }행입니다. 페이지에는 { $most }행 이하일 때만 전부 싣습니다. 모두 보려면 -o FILE.csv로 저장하세요.
page-no-row = 표시할 행이 없습니다.
page-only-counted = 이 행들은 개수만 표시합니다. 목록을 보려면 -o FILE.csv로 저장하세요.
