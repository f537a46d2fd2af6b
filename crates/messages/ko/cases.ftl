### What is wrong with a case, an answer or a file, and what may not be overwritten.

## The labels of a fault.

fault-label-error = 오류
fault-label-help = 도움말

## A case. Every cause in this file is also, in English, the `detail` column.

case-on-line = { $line }번째 줄: { $cause }
case-timed-out = 탐색이 제한 시간 안에 끝나지 않았습니다
case-problem-unknown = 이 명령은 내장 문제인 15684(ladder), 17070(pipe), 17069만 다룹니다
case-of-other-kind = { $found ->
        [ladder] 사다리
       *[pipe] 파이프
    } 케이스인데 문제는 { $problem }번({ $kind ->
        [ladder] 사다리
       *[pipe] 파이프
    })입니다
case-past-a-bound = { $what ->
        [answer] 정답이
       *[size] { $what } 값이
    } { $value }인데 { $problem }번은 { $most }까지만 허용합니다
number-expected = 정수가 아닙니다
number-too-large = 너무 큰 수입니다: { $word }
number-negative = 음수는 쓸 수 없습니다: { $word }
number-not-whole = 정수가 아닙니다: { $word }

## A ladder.

ladder-start = 사다리는 N M H로 시작해야 합니다
ladder-lines = N이 { $lines }인데 세로선은 2개부터 64개까지만 됩니다
ladder-rows = H가 { $rows }인데 행은 1개부터 10,000개까지만 됩니다
rung-row-zero = 가로선 { $rung }의 행이 0인데 행은 1부터 셉니다
rung-row = 가로선 { $rung }의 행이 { $row }인데 H는 { $last }입니다
    .hint = 행은 1부터 H까지입니다
rung-column-zero = 가로선 { $rung }의 열이 0인데 열은 1부터 셉니다
rung-column = 가로선 { $rung }의 열이 { $column }인데 마지막 열은 { $last }입니다
    .hint = 열은 1부터 N - 1까지입니다
rung-is-there = 이미 있는 가로선입니다: { $rung }
rung-repeats = { $line }번째 줄에 이미 나온 가로선입니다: { $rung }
    .hint = 가로선은 한 번씩만 적으세요
rung-touches = 가로선 { $rung }의 끝이 가로선 { $other }에 닿습니다
rung-touches-on-line = 가로선 { $rung }의 끝이 { $line }번째 줄의 가로선 { $other }에 닿습니다
    .hint = { $row }행의 두 가로선이 { $shared }번 세로선에서 만납니다
rung-not-two-numbers = 가로선은 수 두 개인데 { $line }번째 줄은 { $found }입니다
    .hint = 행과 열을 적으세요
rung-has-no-column = 마지막 가로선에 행만 있고 열이 없습니다
rungs-too-many = M은 { $announced }인데 가로선이 더 있습니다
    .hint = 이 가로선을 지우거나 M을 늘리세요
rungs-too-few = M은 { $announced }인데 가로선은 { $found }개입니다
    .hint = 빠진 가로선을 넣거나 M을 줄이세요

## A grid.

grid-start = 격자는 N으로 시작해야 합니다
grid-side = N이 { $side }인데 격자의 크기는 3부터 1,000까지만 됩니다
grid-cell-outside = ({ $row }, { $column }) 칸은 격자 밖입니다
grid-wall-on-start = 파이프가 처음 놓이는 (1, { $column }) 칸이 벽입니다
    .hint = 0으로 바꾸세요
grid-too-many-rows = N은 { $side }인데 행이 더 있습니다
    .hint = 이 행을 지우세요
grid-too-few-rows = N은 { $side }인데 행은 { $rows }개입니다
    .hint = 빠진 행을 넣으세요
grid-cells = N은 { $side }인데 칸이 { $needed }개가 아니라 { $cells }개입니다
grid-row-length = { $line }번째 줄의 칸이 { $side }개가 아니라 { $cells }개입니다
    .hint = 행마다 칸이 N개여야 합니다
grid-cell-value = 칸은 0 또는 1이어야 하는데 { $found }입니다
    .hint = 빈칸은 0, 벽은 1로 띄어 쓰세요

## A text of cases, or a cell with one.

text-how-cases-start = 사다리는 N M H로, 격자는 N으로 시작합니다
text-has-no-case = 파일에 케이스가 없습니다
text-stray-line = 수로 시작하지만 케이스의 첫 줄이 아닙니다
text-count = 케이스가 { $announced }개라고 적혀 있는데 { $found }개입니다
    .hint = 홀로 있는 수는 0과 1을 띄어 쓴 행이 뒤따르지 않으면 케이스 수입니다
cell-empty = 입력 셀이 비어 있습니다
cell-has-no-case = 입력 셀에 케이스가 없습니다
cell-has-more = 입력 셀에 케이스 말고 다른 내용이 더 있습니다
    .hint = 케이스는 한 행에 하나씩, 정답은 다른 셀에 적으세요

## A stored answer.

stored-not-whole = 답이 정수가 아닙니다: { $answer }
stored-not-plain = 답이 숫자만으로 적혀 있지 않습니다: { $answer }
stored-unsaved-formula = 답이 계산된 값이 저장되지 않은 수식입니다
stored-output = {" "}(출력: `{ $output }`)
stored-ambiguous = 답 { $answer }의 기호가 소수점인지 천 단위 구분인지 알 수 없습니다
    .hint = 숫자만으로 적으세요
stored-rounded = 스프레드시트가 반올림한 듯한 답입니다: { $answer }
    .hint = 열의 서식을 텍스트로 바꾸고 다시 입력하세요
stored-above = 답이 케이스 위에 적혀 있는 것 같습니다
    .hint = 답을 각 케이스 아래에 적으세요
stored-count = 케이스 { $cases }개 뒤에 답이 { $answers }개 있습니다
stored-one-too-many = 케이스는 { $cases }개인데 답이 더 있습니다: { $answer }
stored-out-of-turn = { $named }번 케이스의 답이 { $place }번 케이스의 자리에 있습니다
    .hint = 줄 앞에 다른 말 없이 `#{ $named }`만 적으세요
stored-many-faults = 잘못된 답이 10,000개를 넘습니다. { $line }번째 줄: { $cause }

## A line that looks like a case or an answer, and is not used as one.

unused-case = 케이스처럼 보이지만 설명으로 보고 건너뛰었습니다: { $line }
unused-called-wrong = 오답이라고 적혀 있어 정답으로 쓰지 않았습니다: { $line }
unused-unknown = 정답으로 쓰지 않았습니다. 정답이면 `정답: N`처럼 적으세요: { $line }
unused-outranked = 정답이라고 적힌 수가 따로 있어 쓰지 않았습니다: { $line }
unused-without-case = 위에 케이스가 없어 쓰지 않았습니다: { $line }
unused-below-skipped-case = 위에서 건너뛴 케이스의 답일 수 있어 쓰지 않았습니다: { $line }
unused-more = 이런 줄이 { $lines }개 더 있습니다

## A table.

header-absent = 표가 비어 있습니다
header-name-twice = 이름이 { $name }인 열이 둘입니다
    .hint = 한쪽의 이름을 바꾸세요
header-lacks-column = { $name } 열이 없습니다. 있는 열: { $found }
    .hint = 머리글에 `{ $name }` 열이 있어야 합니다
row-too-wide = 행의 셀이 머리글의 { $width }개보다 많습니다: { $spare }
    .hint = 구분 기호가 든 셀은 큰따옴표로 감싸세요
row-width = 행의 셀이 { $width }개가 아니라 { $cells }개입니다
row-has-no-id = 행에 id가 없습니다
row-problem-unknown = { $name } 문제는 없습니다. { $known }
csv-open-quote = { $line }번째 줄에서 연 따옴표가 닫히지 않았습니다
    .hint = 셀 끝에 따옴표를 넣으세요
csv-open-quote-past-limit = { $line }번째 줄에서 연 따옴표가 한 행의 크기 제한({ $mib } MiB) 안에 닫히지 않았습니다
csv-row-cut-short = 행이 중간에 끊겼거나 따옴표가 닫히지 않았습니다
json-broken = JSON이나 JSON Lines 형식에 맞지 않습니다 ({ $said })
json-list-empty = 목록이 비어 있어 파일에 케이스가 없습니다
json-row-is-no-object = 행은 JSON 객체여야 하는데 { $found }입니다
json-needs-input = 객체마다 `input` 키가 하나씩 있어야 합니다
json-input-is-object = 입력이 케이스 하나가 아니라 객체입니다
    .hint = pandas의 orient="records"처럼 케이스마다 객체 하나로 적으세요
workbook-empty = 시트가 비어 있어 파일에 케이스가 없습니다
workbook-locked = 엑셀 파일이 아니거나, 손상되었거나, 암호가 걸려 있습니다
    .hint = 암호 없이 .xlsx로 저장하세요
workbook-unreadable = 엑셀 파일을 읽을 수 없습니다: { $why }
    .hint = 열어서 다시 저장하거나 CSV로 저장하세요
workbook-damaged = 손상되었습니다
workbook-is-a-zip = zip 파일입니다. 확장자를 .zip으로 바꾸세요
workbook-use-csv = 크기 제한이 없는 CSV로 저장하세요
spreadsheet-extension = { $path }: 이름이 .csv, .tsv, .xlsx 중 하나로 끝나야 합니다
spreadsheet-too-large = 명단은 { $mib } MiB까지만 됩니다
spreadsheet-unreadable = 읽을 수 있는 표가 아닙니다. .xlsx나 CSV로 저장하세요

## The results of an earlier run.

results-no-table = answer 열도 verdict 열도 없어 결과 표가 아닙니다
    .hint = 행을 id로 짝지으므로 답만 있는 파일은 표와 비교할 수 없습니다
results-no-verdict = 채점 결과가 아닙니다: { $word }
results-junit-incomplete = 이 JUnit 보고서는 중간에 끊겼거나 답이 들어 있지 않습니다
results-page-without-rows = 행이 실려 있지 않습니다. 페이지에는 1,000행 이하일 때만 실립니다
results-use-csv = 결과를 CSV로 저장해 비교하세요
runs-both-standard-input = 표준 입력은 한 번만 읽을 수 있습니다
    .hint = 둘 중 하나는 파일로 주세요
runs-unlike = 이쪽은 파일 하나인데 { $folder } 쪽은 폴더나 압축 파일입니다
    .hint = 파일 둘을 주거나, 폴더나 압축 파일 둘을 주세요

## A file or a source as a whole.

file-unreadable = 읽을 수 없습니다: { $why }
    .windows-name = 맞는 파일이 없거나, Windows에서 이름에 쓸 수 없는 문자가 있습니다
file-damage = 손상되었습니다 ({ $said })
file-is-utf-32 = UTF-32 파일입니다. UTF-8로 저장하세요
file-is-unmarked-utf-16 = BOM이 없는 UTF-16 파일입니다. UTF-8로 저장하세요
file-is-no-text = UTF-8, UTF-16, CP949 텍스트가 아니어서 케이스를 읽을 수 없습니다
file-is-archive = 압축 파일이나 엑셀 파일입니다. 원래 확장자를 붙여 경로로 주세요
file-is-other-archive = 압축 파일은 zip, tar, gzip만 읽습니다. 먼저 압축을 푸세요
source-has-no-case = 여기에는 케이스가 없습니다
source-is-a-table = 폴더로 준 문제의 케이스는 표가 아니라 파일 하나씩이어야 합니다
source-of-answers-is-a-file = 답은 폴더나 압축 파일로 주세요

## A file that is skipped. Its path comes first.

skip-lone-answer = 짝이 되는 입력이 없는 답입니다
skip-stored-answer = 저장된 정답이므로 출력 대신 채점하지 않습니다
skip-no-case = 비어 있거나 수만 있고 케이스가 없어 건너뛰었습니다
skip-no-input-column = 케이스는 있지만 `input` 열이 없어 건너뛰었습니다
skip-no-workbook = 엑셀 파일이 아니거나 암호가 있어 건너뛰었습니다. 열어서 CSV로 저장하세요
skip-packed-twin = 압축을 푼 같은 이름의 파일이 있어 건너뛰었습니다
skip-other-archive = 건너뛰었습니다. 케이스가 들어 있으면 압축을 푸세요
skip-dead-link = 가리키는 곳이 없는 링크를 건너뛰었습니다
skip-absent-tests = 테스트가 { $listed }개라는데 `tests`에는 { $present }개뿐입니다. 전체(full) 패키지를 받으세요

## An archive.

archive-zip-unreadable = zip 파일을 읽을 수 없습니다: { $why }
archive-tar-unreadable = tar 파일을 읽을 수 없습니다: { $why }
archive-gzip-damaged = gzip 데이터가 손상되었거나 중간에 끊겼습니다 ({ $why })
archive-cut-short = { $name } 중간에서 끊겼습니다
archive-dead-link = 링크가 가리키는 파일이 압축 파일 안에 없습니다
archive-name-twice = `{ $name }` 파일이 두 번 들어 있어, 압축을 풀 때처럼 나중 것을 씁니다
archive-no-temporary-folder = 임시 폴더를 쓸 수 없습니다: { $why }
archive-has-password = 암호가 걸려 있습니다. 압축한 프로그램으로 풀어서 폴더를 주세요
archive-packed-otherwise = 지원하지 않는 방식({ $method })으로 압축되었습니다. 압축한 프로그램으로 풀어서 폴더를 주세요
archive-method = { $number }번

## The size limits. Each is the `$rule` of the first.

size-limit = 크기 제한을 넘었습니다: { $rule }
size-of-case = 케이스 하나는 앞뒤의 글을 합쳐 { $mib } MiB까지입니다
size-of-answers = 이 케이스들의 답은 { $mib } MiB까지입니다
size-of-row = 한 행은 { $mib } MiB까지입니다
size-of-json = JSON 문서는 { $mib } MiB까지입니다
    .hint = 크기 제한이 없는 JSON Lines로 저장하세요
size-of-gzip-text = 확장자가 다른 gzip 텍스트는 { $mib } MiB까지입니다
    .hint = 이름 끝에 `.gz`를 붙이세요
size-of-cells = 엑셀 파일의 셀은 모두 합쳐 { $mib } MiB까지입니다
size-of-xls = .xls 파일은 { $mib } MiB까지입니다
size-of-workbook = 엑셀 파일은 풀었을 때 { $always } MiB 또는 원래 크기의 { $times }배(최대 { $most } GiB)까지입니다
size-of-unpacked = 압축 파일은 풀었을 때 { $always } GiB 또는 원래 크기의 { $times }배(최대 { $most } GiB)까지입니다
    .hint = 믿을 수 있는 파일이면 직접 압축을 푸세요
size-of-names = 압축 파일 속 이름은 모두 합쳐 { $mib } MiB까지입니다
size-of-tar-header = tar 항목의 헤더는 { $mib } MiB까지입니다
size-of-nesting = 압축 파일 속 압축 파일은 { $most }겹까지입니다
size-in-folders = 압축 파일 속 폴더는 { $most }단계까지입니다
size-in-files = 압축 파일 속 파일은 { $most }개까지입니다
size-in-archives = 압축 파일 속 압축 파일은 { $most }개까지입니다

## Writing a file.

write-failed = { $path }에 쓸 수 없습니다: { $why }
write-onto-folder = { $path } 자리에 폴더가 있습니다
write-below-file = { $path } 자리에 파일이 있습니다
write-standard-output = 표준 출력
write-onto-input = { $path }: 입력 파일이므로 덮어쓰지 않습니다. 다른 파일을 지정하세요
write-twice = 두 출력({ $first }, { $second })이 같은 파일로 갑니다. 서로 다른 파일을 지정하세요
write-kept-copy = 이전 { $of } 파일은 { $path }에 남겨 두었습니다
write-onto-other-kind = { $path }: ladderpipe가 쓴 그대로의 { $kind } 파일이 아니므로 덮어쓰지 않습니다. 다른 파일을 지정하거나 --force를 주세요
write-kind =
    .a-result-table = 결과 표
    .a-table-of-changes = 변경 표
    .a-table-of-figures = 측정 표
    .a-table-of-findings = 점검 표
    .a-picture = 그림
    .a-set-of-cases = 케이스 묶음
    .a-saved-case = 반례
    .a-gradebook = 성적표
    .feedback = 피드백
    .a-sheet-to-upload = 업로드용 시트
