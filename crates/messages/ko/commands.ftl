### What the commands say on a terminal: summaries, warnings and errors.

## Any command.

said-error = 오류
said-warning = 경고
said-more-warnings = 경고가 { $count }개 더 있습니다. 모두 보려면 --verbose를 붙이세요
said-more-copies = 그 밖의 { $count }개도 같은 방식의 이름으로 보관했습니다
said-skipped-file = 건너뜀: { $name }
said-reading-typed-cases = 표준 입력에서 케이스를 읽습니다. 끝내려면 { $keys } 키를 누르세요.

## Flags, and their values.

flag-answers-need-room = { $source }: --write-answers는 폴더나 텍스트 파일에만 쓸 수 있습니다. -o를 쓰세요
flag-library-is-no-folder = { $variable }에 지정한 경로가 폴더가 아닙니다: { $path }
flag-marks-need-every-case = 점수를 내려면 모든 케이스를 실행해야 합니다. --max-failures를 빼거나 `all`로 지정하세요
flag-marks-need-no-id = 점수를 내려면 모든 케이스를 실행해야 합니다. --id를 빼세요
flag-tolerance-needs-folder = --float-tolerance는 폴더로 된 문제에만 쓸 수 있습니다. --problem FOLDER를 지정하세요
flag-witness-needs-ladder = --witness는 사다리 문제용이며, 폴더로 된 문제에는 쓸 수 없습니다
value-of-cap = 가로선의 개수나 `any`를 적으세요
value-of-failures = 0보다 큰 수나 `all`을 적으세요
value-of-seconds = 2나 0.5처럼 0보다 큰 수를 초 단위로 적으세요
value-of-tolerance = 1e-6이나 0.001처럼 작은 수를 적으세요
value-unknown = 알 수 없는 값입니다

## Outputs.

output-of-a-table = 표
output-standard = 표준 출력
output-standard-error = 표준 오류
output-not-written = { $place }에 쓸 수 없습니다: { $cause }
output-cut-short = 출력이 도중에 닫혀서 나머지는 확인하지 못했습니다. 모든 행을 남기려면 -o FILE을 쓰세요
output-idle-bom = --bom은 CSV와 TSV에만 적용되는데, 그런 출력이 없습니다
output-idle-format = 출력마다 확장자로 형식을 정하므로 --format은 쓰이지 않습니다
output-unknown-extension = 이 표는 .{ $extension } 형식으로 쓸 수 없어 { $path }에 CSV로 씁니다. 쓸 수 있는 형식: { $formats }
output-workbook-on-terminal = 엑셀 파일은 터미널에 표시할 수 없습니다. -o FILE.xlsx를 지정하세요
output-workbook-is-full = 엑셀 파일에는 머리글 아래에 { $most }행까지만 담을 수 있습니다. .csv로 저장하세요
output-workbook-has-no-room = 임시 폴더({ $folder })에 행을 보관하지 못했습니다. 디스크가 가득 찼는지 확인하세요 ({ $said })

## A table on a terminal.

column-true = 정답
column-stored = 저장된 답
shown-first-rows = { $rows }행 중 처음 { $shown }행입니다. 모두 보려면 --verbose나 -o FILE을 쓰세요.
shown-first-failures = 실패 { $failures }개 중 { $shown }개입니다. { $rows }행을 모두 보려면 --verbose나 -o FILE을 쓰세요.

## The progress bar. A label fits 24 columns.

progress-solving = 푸는 중
progress-grading = 채점 중
progress-making = 만드는 중
progress-comparing = 비교 중
progress-measuring = 측정 중
progress-building = 컴파일 중
progress-auditing = 점검 중
progress-judging = 채점 중
progress-stress = 스트레스 테스트
progress-shrinking = 틀린 이유를 찾는 중
progress-working = 작업 중
progress-cases = { $cases }개  { $rate }개/초
progress-time-left = { $time } 남음

## `solve` and `grade`.

solved-headline = 케이스 { $cases }개 중 { $passed }개 풀이 완료
graded-headline = 케이스 { $cases }개 중 { $passed }개 통과
solved-totals = 케이스 { $cases }개: { $counts }, { $seconds }초 (초당 { $rate }개)
solved-files-skipped = 그 밖의 파일 { $count }개 건너뜀
solved-answer-files =
    { $kept ->
        [0] 정답 파일 { $written }개를 썼습니다
       *[other] 정답 파일 { $written }개를 쓰고, { $kept }개는 그대로 두었습니다 (바꾸려면 --force)
    }
solved-no-case = 케이스를 찾지 못했습니다
solved-no-puzzle = 쓸 수 있는 케이스가 없습니다. 다른 문제의 테스트라면 --problem FOLDER를 주세요.
solved-too-late = 탐색이 --timeout 안에 끝나지 않았습니다

## `explain` and `judge`.

explained-too-wide = 전체 그림은 터미널보다 넓습니다. 다 보려면 --svg FILE을 붙이세요.
unjudged-all = 채점할 수 있는 풀이가 없습니다
unjudged-several = { $first } 외 { $more }개: { $reason }
unjudged-in-sandbox = { $reason }. 직접 실행할 때는 잘 된다면 --sandbox off를 붙여 보세요

## The next step.

next-explain = 처음 틀린 케이스와 그 정답을 보려면 다음을 실행하세요.
next-judge = 틀린 케이스를 다시 채점하려면 다음을 실행하세요.
next-all-cases = 이 케이스만 채점했습니다. 모두 채점하려면 --id를 빼세요.
