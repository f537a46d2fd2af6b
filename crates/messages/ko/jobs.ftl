### The errors, warnings and findings of the jobs.

## Why a job has no result.

job-cannot-read = { $path }: 읽을 수 없습니다: { $why }
job-cannot-write = { $path }: 쓸 수 없습니다: { $why }
job-in-the-way = { $path }: 내용이 다른 파일이 이미 있습니다. 다른 곳을 고르거나 --force 옵션을 주세요
job-not-empty = { $path }: 다른 파일이 들어 있습니다. 다른 폴더를 고르거나 --force 옵션을 주세요
job-is-an-input = { $path }: 입력 파일이어서 덮어쓰지 않습니다. 다른 곳을 고르세요
job-unfit-cases = 아무것도 내보내지 않았습니다. 케이스 { $count }개를 고치거나 지우세요: { $faults }
job-grade-lists-the-rest = 나머지는 `grade`로 확인하세요
job-cannot-fill = { $path }: 케이스 파일이 든 폴더가 아니어서 --fill로 파일을 더할 수 없습니다. 먼저 `ladderpipe export { $path } -o FOLDER`를 실행하고 그 폴더를 채우세요
job-too-few-distinct = { $problem }의 서로 다른 케이스는 { $count }개까지만 만들 수 있었습니다. 개수를 줄이거나 --distinct를 빼세요
job-solution-without-cases = { $name }: 이 풀이에 맞는 케이스가 없습니다. 점검하는 문제의 번호를 경로에 넣으세요
job-solution-not-run = { $name }: 실행할 수 없어 케이스를 점검하지 못합니다: { $why }
job-no-case = 케이스를 찾지 못했습니다
job-no-puzzle = --cases에 사다리도 격자도 없습니다. 다른 문제의 테스트라면 --problem FOLDER를 주세요
job-no-puzzle-for-a-fault = --cases에 사다리도 격자도 없습니다({ $fault }). 다른 문제의 테스트라면 --problem FOLDER를 주세요
job-several-cases = 케이스가 { $count }개 있습니다. --id로 하나를 고르세요: { $ids }
job-unknown-id = id가 `{ $id }`인 케이스가 없습니다. 있는 id: { $ids }
job-unknown-family = 이름이 `{ $name }`인 케이스 유형이 없습니다. 다음 중에서 고르세요: { $known }
job-repeated-id = { $path }:{ $line }: { $first-line }번째 줄의 id(`{ $id }`)가 다른 표에서보다 더 여러 번 나와서 행을 짝지을 수 없습니다
job-too-many-rows = { $path }: 행이 너무 많아 비교할 수 없습니다. 파일을 나누세요
job-no-figure-in-common = { $path }: 이번 실행과 겹치는 측정값이 없습니다(들어 있는 것: { $figures }). 측정할 때와 같은 SOURCE, --problem, --engine, --threads를 주세요
job-no-source-file = { $path }: 소스 파일이 없습니다
job-unknown-language = { $path }: { $why }. 그 밖의 프로그램은 --run 'CMD'로 주세요
job-no-problem = 어느 문제인가요? --problem에 15684, 17070, 17069 또는 문제 폴더를 주거나, 풀이의 경로에 문제 번호나 제목을 넣으세요
job-only-other-problems = 경로에 다른 문제의 번호만 있습니다. 그래도 채점하려면 파일을 직접 지정하고 --problem 옵션을 주세요
job-no-solutions-in-table = { $path }: 풀이가 들어 있지 않습니다. `judge -o`로 만든 표를 주세요
job-unknown-problem = { $path }: 폴더가 아니고, 내장된 문제인 15684(ladder), 17070(pipe), 17069도 아닙니다
job-unjudgeable = { $path }: 채점할 수 없습니다: { $why }
job-unconfined = { $why }. { $name } 파일은 다른 사람의 코드일 수 있고, 사용자의 권한으로 무엇이든 할 수 있습니다. 믿을 수 있다면 --sandbox off를 주세요
job-unplaced = 경로에 문제 이름이 없고, { $why }. 경로에 문제 이름을 넣으세요
job-too-busy = 컴퓨터가 너무 바빠서 케이스를 하나씩 돌려도 실행할 수 없습니다
job-no-threads = 스레드를 시작할 수 없습니다: { $why }
job-cancelled = 중단되었습니다
job-panicked = 작업 스레드가 실패했습니다. ladderpipe의 버그입니다: { $why }
job-no-reason = 원인을 알 수 없습니다

## The problems of a run, and their cases.

catalogue-same-name = 이름이 { $name }인 문제가 둘입니다. 한쪽 폴더의 이름을 바꾸세요
catalogue-problems = { $error }. 이번에 채점할 수 있는 문제: { $known }
catalogue-problems-of-library = { $error }. 이번에 채점할 수 있는 문제({ $path }의 하위 폴더마다 하나): { $known }
catalogue-no-problems = 없음
catalogue-cases-for-several = --cases는 폴더로 된 문제 여러 개에 함께 쓸 수 없습니다. 테스트를 각 문제의 폴더에 넣으세요
catalogue-no-stress = { $path }: --stress로 해 볼 것이 없습니다. generator.py와 correct.py 같은 생성기와 정답 풀이가 필요합니다
loaded-wider-ladders = { $id } 케이스가 { $usual }번의 제한을 넘어서 사다리를 모두 { $problem }번의 것으로 봅니다. 문제는 --problem으로 정할 수 있습니다
loaded-wider-grids = { $id } 케이스가 { $usual }번의 제한을 넘어서 격자를 모두 { $problem }번의 것으로 봅니다. 문제는 --problem으로 정할 수 있습니다
loaded-stored-answer = 저장된 답은 { $stored }인데 정답은 { $true }입니다
loaded-no-answer = 저장된 답이 없습니다. 정답은 { $true }입니다
loaded-none-for-problem = { $problem }번의 케이스가 없어서 내장 테스트를 씁니다
loaded-true-answer-is-used = { $id } 케이스는 직접 구한 정답으로 채점합니다: { $why }
loaded-past-bounds = 문제의 제한을 넘는 케이스 { $count }개를 뺐습니다({ $bound }): { $ids }
loaded-none-left = 채점할 케이스가 남지 않았습니다. { $why }

## Judging.

job-no-sandbox = { $why }. 풀이가 사용자의 권한으로 무엇이든 할 수 있으니 믿을 수 있는 코드만 채점하세요
placing-not-built = 컴파일되지 않습니다
placing-passes-none = 어느 문제의 첫 케이스들도 통과하지 못합니다
placing-passes-several = 여러 문제({ $problems })의 첫 케이스들을 통과합니다
placing-and = { $first }, { $next }

## Why a problem's folder cannot be judged.

folder-is-no-folder = 폴더가 아닙니다. 압축 파일이라면 압축을 푸세요
folder-holds-problems = 하위 폴더마다 문제가 하나씩 있습니다. { $path }처럼 하나를 지정하거나, 이 폴더를 --problems로 주세요
folder-guess-is-skipped = 건너뛰었습니다. 입력 파일이라면 이름이 .in으로 끝나게 하세요
folder-is-interactive = 인터랙티브 문제는 지원하지 않습니다
folder-is-unreadable = 읽을 수 없습니다: { $why }
folder-checker-in-no-language = { $name } 파일은 지원하는 언어가 아닙니다
folder-bad-yaml = { $name } 파일이 올바른 YAML이 아닙니다: { $why }
folder-yaml-without-keys = { $name } 파일이 `key: value` 꼴의 줄로 되어 있지 않습니다
folder-bad-limit = { $name }의 { $key } 값이 0보다 큰 수가 아닙니다
folder-kind-is-unsupported = { $kind } 문제는 지원하지 않습니다
folder-includes-code = 풀이마다 `include`의 코드를 덧붙이는 문제는 지원하지 않습니다
folder-lacks-validator = 자체 출력 검사기를 쓴다고 되어 있는데 검사기가 없습니다
folder-flag-lacks-number = { $flag } 플래그 뒤에 수가 없습니다
folder-unknown-flag = 기본 출력 검사기에는 { $flag } 플래그가 없습니다
folder-bad-time-limit = 시간 제한이 0보다 큰 초 단위의 수가 아닙니다
folder-program-in-no-language = { $path }: 지원하는 언어가 아닙니다
folder-has-no-answer = 정답 파일도 없고, correct.cpp 같은 정답 풀이도 없습니다
folder-has-no-test = 1.in과 1.out 같은 테스트도 없고, 생성기도 없습니다

## A folder's cases and programs.

folder-gives-no-case = { $path }: 올바른 케이스가 하나도 없습니다
folder-tests-too-large = { $path }의 테스트가 크기 제한({ $most } GiB)을 넘습니다
folder-case-has-no-answer = 정답 파일이 없고, 폴더에 정답 풀이도 없습니다
folder-stored-answer-differs = { $problem }의 { $id } 케이스는 저장된 답이 정답 풀이의 답과 달라서, 정답 풀이의 답으로 채점합니다
folder-on-case = { $id } 케이스에서, { $why }
folder-file-too-large = 테스트 파일의 크기 제한({ $most } MiB)을 넘습니다
folder-lacks-checker = { $path }: 정답이 여러 가지인 문제인데 체커가 없어서, 출력이 달라도 맞을 수 있습니다. 답이 실수라면 --float-tolerance를 주세요
folder-input-rejected = { $name }에서 입력을 거부합니다: { $said }
folder-all-inputs-rejected = { $why }. 시험해 본 다른 입력도 모두 거부합니다
folder-program-failed = { $name } 실행이 실패했습니다: { $why }
folder-lacks-header = { $header } 파일이 필요합니다. 문제 폴더나 그 상위 폴더에 넣으세요
folder-program-not-built = { $name } 빌드에 실패했습니다: { $why }
folder-program-not-run = { $name } 파일을 실행할 수 없습니다: { $why }
folder-generators-unused = { $path }: 정답 풀이가 없어서 생성기를 쓰지 않습니다
folder-slow-generators = { $problem }: 케이스를 만드는 데 오래 걸려서 시드를 { $seeds }개만 씁니다
folder-generated-left-out = { $problem }에서 생성한 케이스 중 { $id } 등 { $count }개를 뺐습니다: { $why }
folder-has-no-reference = { $path }: 답을 구할 정답 풀이가 없습니다. correct.py 같은 파일을 넣으세요
folder-stored-differs = { $line }번째 줄: 저장된 답 "{ $stored }", 정답 "{ $true }"
folder-stored-is-short = { $line }번째 줄: 저장된 답은 여기서 끝남, 정답 "{ $true }"
folder-stored-is-long = { $line }번째 줄: 저장된 답 "{ $stored }", 정답은 여기서 끝남

## Finding the solutions.

finding-quoted-by-git = Git이 따옴표로 감싼 이름입니다. 목록을 `git diff -z --name-only | xargs -0`으로 넘기세요
finding-link-leads-outside = 바깥을 가리키는 링크여서 따라가지 않습니다
finding-link-to-no-source = 소스가 아닌 파일을 가리키는 링크여서 따라가지 않습니다
finding-link-to-others = 다른 사람의 파일을 가리키는 링크여서 따라가지 않습니다
finding-not-there = { $name }: 없는 파일이어서 건너뛰었습니다
finding-no-source = 소스 파일이 아닙니다
finding-sources-too-large = 한 번에 채점하는 소스의 크기 제한({ $most } MiB)을 넘습니다
finding-unreadable-file = 파일을 읽을 수 없습니다: { $why }
finding-unreadable-folder = 폴더를 읽을 수 없습니다: { $why }
finding-other-archive = zip과 tar만 열 수 있습니다. 먼저 압축을 푸세요
finding-problem-and-why = { $problem }({ $why })
finding-unjudgeable = 채점할 수 없는 문제 { $problems }개의 풀이 { $count }개를 건너뛰었습니다: { $reasons }
finding-files = 파일 { $count }개
finding-skipped-of-other-problems = 다른 문제의 { finding-files }를 건너뛰었습니다: { $names }
finding-skipped-not-in-library = 문제 모음에 없는 문제의 { finding-files }를 건너뛰었습니다: { $names }
finding-skipped-without-problem = 경로에 문제 번호가 없는 { finding-files }를 건너뛰었습니다(번호를 넣거나 --problem 옵션을 주세요): { $names }
finding-skipped-without-problem-among-others = 다른 파일과 달리 경로에 문제 이름이 없는 { finding-files }를 건너뛰었습니다(이름을 넣거나 파일을 직접 지정하세요): { $names }
finding-skipped-of-no-student = 어느 학생의 이름과도 맞지 않는 { finding-files }를 건너뛰었습니다: { $names }
finding-skipped-in-no-language = 지원하는 언어가 아닌 { finding-files }를 건너뛰었습니다: { $names }
finding-skipped-unused = 시작점(main)이 없고 어느 풀이도 쓰지 않는 { finding-files }를 건너뛰었습니다: { $names }
finding-skipped-file = { $name }: 건너뛰었습니다: { $why }

## Comparing two runs.

diff-rows = 행 { $count }개
diff-outputs = 출력 { $count }개
diff-solutions = 풀이 { $count }개
diff-not-all-compared = { $whole } 중 일부는 비교하지 못했습니다
diff-nothing-to-compare = { $whole } 중 비교할 것이 없습니다
diff-no-difference = { $whole } 중 달라진 것이 없습니다
diff-no-regression = { $whole } 중 나빠진 것이 없습니다
diff-regressions = { $whole }에서 { $count }건이 나빠졌습니다
diff-partly-compared = { $names }: 한쪽 실행에서만 돌린 케이스에서 나빠졌을 수 있습니다. -o로 기준 표를 다시 만들고, 두 실행 모두 --max-failures를 빼세요
diff-passed-over = 기준 표의 { diff-solutions }를 찾았지만 채점하지 않았습니다: { $names }. 기준 표를 만들 때와 같은 --problem 또는 --problems를 주세요
diff-repeated-id = id(`{ $id }`)가 여러 번 나와서 그 행들은 순서대로 짝지었습니다
diff-unreadable = { diff-outputs }를 읽지 못했습니다. 이유는 표에 있습니다
diff-nothing-shared = { $old }, { $new }: 비교할 것이 없습니다. 양쪽에 함께 있는 것 중에 내용이 있는 출력도, 실행된 케이스도 없습니다
diff-skipped = 어느 한쪽 표에서 SKIP이어서 { diff-rows }를 비교하지 못했습니다. `judge -o FILE`은 틀린 뒤에도 계속 채점합니다
diff-no-shared-case = 기준 표와 겹치는 케이스가 없어서 { $whole } 중 { $count }개를 비교하지 못했습니다. 기준 표를 만들 때와 같은 케이스와 문제를 주거나, -o로 다시 만드세요
diff-none-judged = 기준 표의 풀이를 하나도 채점하지 않아서 비교할 수 없습니다
diff-no-solution = 나빠진 것이 없습니다. 알려진 문제의 풀이인 파일이 없습니다
diff-not-judged = { $whole } 중 { $count }개를 채점하지 못했습니다
diff-no-regression-in-part = 두 실행이 모두 돌린 케이스에서는 { $whole } 중 나빠진 것이 없습니다
diff-verdict-on-case = { $verdict }, 케이스 { $case }
