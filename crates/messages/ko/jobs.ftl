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
