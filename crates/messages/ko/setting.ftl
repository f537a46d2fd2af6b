### What `audit`, `bench`, `export` and `gen` say, in Korean.

## What an audit finds wrong with a case or a solution.

flaw-several-cases = 파일 하나에 케이스가 여럿인데 프로그램은 하나만 읽습니다
flaw-same-case = 같은 케이스: { $first }
flaw-line = 입력의 { $line }번째 줄은 { $wanted }이어야 하는데 { $found }입니다
flaw-more-input = 케이스 뒤에 입력이 더 있습니다: { $found }
flaw-answer = 정답 파일에 `{ $wanted }`만 있어야 하는데 내용이 { $found }입니다
flaw-empty = 빈 줄
flaw-utf-16 = { $file ->
        [input] 입력
       *[answer] 정답
    } 파일이 UTF-16입니다
flaw-byte-order-mark = { $file ->
        [input] 입력
       *[answer] 정답
    } 파일이 BOM으로 시작합니다
flaw-carriage-returns = { $file ->
        [input] 입력
       *[answer] 정답
    } 파일의 줄이 CR로만 끝납니다
flaw-passes = 모든 케이스를 통과합니다

## The `detail` of each finding.

audit-invalid = { $fault }. 고치거나 지우세요
audit-invalid-answer = { $fault }. 정답을 고치세요
audit-out-of-bounds = { $fault }. 맞는 풀이도 틀릴 수 있으니 줄이거나 지우세요
audit-malformed = { $fault }. `export`로 깨끗한 파일을 만드세요
audit-wrong-answer = { $fault }. 정답을 고치세요
audit-missing-answer = { $fault }. `solve --write-answers`로 채우세요. 빈 파일이 있으면 --force도 주세요
audit-duplicate = { $fault }. 지우세요
audit-uncaught = 이런 프로그램이 통과합니다: { $fault }. --fill로 반례를 추가하세요
audit-partly-caught = 이런 프로그램이 통과할 수 있습니다: { $fault }. --fill로 반례를 추가하세요
audit-solution = { $fault }. 내장 케이스에 반례가 있으면 --fill이 추가합니다
audit-uncovered = 이런 케이스가 없습니다: { $fault }. --fill로 추가하세요

## What stands above all the findings of one sort, on a terminal and on the page.

mend-invalid = 케이스나 정답이 올바르지 않습니다. 고치거나 지우세요.
mend-out-of-bounds = 문제의 제한을 벗어나 맞는 풀이도 틀릴 수 있습니다. 줄이거나 지우세요.
mend-malformed = 프로그램이 그대로는 읽지 못합니다. `export`로 깨끗한 파일을 만드세요.
mend-wrong-answer = 저장된 정답이 틀렸습니다. 고치세요.
mend-missing-answer = `solve --write-answers`로 정답을 채우세요. 빈 정답 파일이 있으면 --force도 주세요.
mend-duplicate = 앞에 같은 케이스가 있습니다. 지우세요.
mend-uncaught = 이런 틀린 프로그램이 통과할 수 있습니다. --fill로 반례를 추가하세요.
mend-uncovered = 이런 케이스가 없습니다. --fill로 추가하세요.
mend-more = 외 { $count }개
mend-verbose = 모든 항목을 설명과 함께 보려면 --verbose를 주세요.

## The last lines of `audit`.

audit-catches = 케이스 { $cases }개가 { $problem }의 알려진 실수 { $known }개 중 { $caught }개를 잡아냅니다
audit-catches-solutions = 케이스 { $cases }개가 { $problem }의 알려진 실수 { $known }개 중 { $caught }개와 틀린 풀이 { $solutions }개 중 { $failed }개를 잡아냅니다
audit-no-legal-case = 올바른 케이스가 없습니다
audit-added = { $count ->
        [0] 추가한 케이스가 없습니다
        [1] 케이스 1개를 추가했습니다: { $first }
       *[other] 케이스 { $count }개를 추가했습니다: { $first }부터 { $last }까지
    }
audit-findings = { $count ->
        [0] 고칠 점이 없습니다
       *[other] 고칠 점 { $count }개: { $counts }
    }

## The page of an audit.

audit-page-clean = 고칠 점이 없습니다.
audit-page-to-mend = 고칠 점
audit-page-more = { $count }개가 더 있습니다. --format csv로 모두 볼 수 있습니다.
audit-page-problem = { $problem }번 문제
audit-page-solution = 직접 준 틀린 풀이. 처음 틀리는 케이스까지만 실행합니다
audit-page-matrix = 어느 케이스가 어느 실수를 잡아내는지
    .note = 점은 그 실수를 한 프로그램이 그 케이스에서 틀린다는 뜻입니다. 음영이 있는 케이스가 잡아내는 실수는 다른 케이스도 잡아냅니다.
    .share = 케이스 { $cases }개 중 { $columns }개만 표에 있습니다.
    .mistake = 실수
    .cases = 케이스
    .partly = (일부 형태는 아직 통과합니다)
audit-page-spreads = 크기와 정답의 분포
audit-page-spare = 다른 케이스로 대신할 수 있는 케이스
    .none = 없습니다.
    .note = 이 { $count }개를 빼도 잡아내는 알려진 실수와 확인하는 경계값은 같습니다. 다만 알려지지 않은 실수를 잡아낼 수는 있습니다.
chart-n = N별 케이스 수
chart-h = H별 케이스 수
chart-answer = 정답별 케이스 수
chart-digits = 정답의 자릿수별 케이스 수 (0은 경로 없음)

## `export` and `gen`.

export-needs-csv = --to csv는 CSV 파일 하나를 씁니다. { $name } 대신 -o FILE.csv를 주세요
export-many-files = 이 형태는 파일이 여러 개입니다. -o FOLDER나 -o FILE.zip을 주세요
export-needs-folder = 이 형태는 폴더나 .zip에만 쓸 수 있습니다. { $name }에는 쓸 수 없습니다
export-older-files = { $folder }에 원래 있던 파일 { $count }개도 남아 있습니다
export-written = { $problems }의 케이스 { $count }개를 썼습니다
gen-needs-folder = gen은 폴더나 .csv에만 씁니다. { $name }에는 쓸 수 없습니다
gen-written = 케이스 { $count }개를 썼습니다

## `bench`.

bench-give-threads = 1,2,4처럼 1부터 1024까지의 수를 주세요
bench-give-percent = 20처럼 0 이상의 수를 주세요
bench-input-twice = 표준 입력을 기준 표와 SOURCE에 함께 쓸 수 없습니다. 하나는 파일로 주세요
bench-too-many-threads = 스레드 { $threads }개가 코어 { $cores }개를 나눠 쓰므로 모두 동시에 실행되지는 않습니다
bench-engine-too-slow = `{ $engine }` 엔진이 앞쪽의 { $kind } 케이스를 하나도 1초 안에 풀지 못해 측정에서 뺐습니다
bench-invalid-cases = INVALID 케이스 { $count }개를 뺐습니다. 이유는 `solve`로 확인하세요
bench-unsure = 측정값 { $count }개는 편차가 커서 허용 범위만큼 달라져도 알 수 없습니다. 한가한 컴퓨터에서 둘 다 다시 재거나 --tolerance를 spread_pct보다 크게 주세요
bench-engines-differ = 케이스 { $count }개 중 { $differing }개에서 두 엔진의 답이 다릅니다
bench-engines-agree = `backtrack`으로 풀어 본 케이스 { $count }개에서 두 엔진의 답이 같습니다.
bench-conditions = ladderpipe { $version }, { $machine }, --max-added { $cap } 조건에서 측정
bench-cases = 케이스 { $count }개
bench-figures = 측정값 { $count }개
bench-no-clear-result = 분명한 결과 없음
bench-regressions = { $count ->
        [0] 느려진 것 없음
       *[other] { $count }개가 느려짐
    }
bench-all-compared = 측정값 { $count }개 중 { $result }
bench-some-compared = 측정값 { $count }개 가운데 기준 표에 있는 { $compared }개 중 { $result }

## The baseline of `bench`.

baseline-figure = { $figure }(스레드 { $threads }개)
baseline-no-rows = 행 없음
baseline-left-out = 기준 표의 측정값 { $count }개는 이번에 재지 않습니다: { $figures }
baseline-processor = 프로세서가 다릅니다: 기준은 { $old }, 지금은 { $new }
baseline-instructions = 명령어 집합이 다릅니다: 기준은 { $old }, 지금은 { $new }
baseline-max-added = --max-added가 다릅니다: 기준은 { $old }, 지금은 { $new }
baseline-cases = { $kind } 케이스의 수가 다릅니다: 기준은 { $old }개, 지금은 { $new }개
baseline-sample = `{ $engine }` 엔진이 푼 { $kind } 케이스의 수가 다릅니다: 기준은 { $old }개, 지금은 { $new }개
baseline-size = { $kind } 케이스의 크기가 다릅니다: 기준은 { $old }바이트, 지금은 { $new }바이트
figures-repeated = { $line }번째 줄에 같은 측정값이 있습니다
    .hint = 한 번 실행한 결과만 남기세요
figures-no-column = { $name } 열이 없으므로 `bench`의 표가 아닙니다
    .hint = `ladderpipe bench -o FILE`로 만드세요
figures-two-columns = `{ $name }` 열이 두 개입니다
    .hint = 하나의 이름을 바꾸세요
figures-no-number = 이 행에는 0보다 큰 { $name } 값이 없습니다
figures-bad-number = { $name } 값이 0 이상의 수가 아닙니다: { $cell }

## The page of `bench`. A section has `.note` above its plots, or `.empty` in their place.

bench-page-ratios = 기준과 비교
    .note = 막대가 기준선에 못 미치면 기준보다 느립니다. 빨간색은 허용 범위보다 느려진 것, 초록색은 빨라진 것, 황색은 편차가 커서 알 수 없는 것입니다.
bench-page-stages = 단계별 처리량
    .note = end-to-end는 파싱, 풀이, 출력을 모두 합친 것입니다.
    .empty = 측정한 것이 없습니다.
bench-page-scaling = 스레드 수에 따른 속도
    .note = 스레드가 가장 적을 때보다 몇 배 빠른지 보여 줍니다. 점선은 스레드 수에 정비례할 때입니다.
    .empty = 한 가지 스레드 수로만 쟀습니다. --threads 1,2,4를 주면 세 가지로 잽니다.
bench-page-engines = 두 엔진의 비교
    .note = 엔진마다 1초가 안 되는 동안 풀 수 있는 만큼의 앞쪽 케이스로 쟀습니다.
    .empty = 엔진을 하나만 쟀습니다.
bench-page-figures = 모든 측정값
plot-stages = { $kind }, { $engine } 엔진
plot-engines = { $kind }, { $threads }: { $one }의 속도는 { $other }의 { $factor }배
plot-threads = 스레드 { $count }개
plot-thread-axis = 스레드 수
plot-rate = 초당 케이스 수
plot-logarithmic-rate = 초당 케이스 수 (로그 눈금)
plot-ratio = 기준 대비 처리량
plot-baseline = 기준
