### The help, in Korean. Its English is in the doc comments of the binary's flags.
###
### `help-COMMAND` says what a command does. Its attributes are `.more` for a second paragraph,
### `.examples` for all that follows the flags, `.FIELD` for the flag with that field's name, and
### `.FIELD-VALUE` for one of its values. What a command lacks is taken from `help-shared`.

help-word-usage = 사용법
help-word-commands = 명령
help-word-arguments = 인자
help-word-options = 옵션
help-word-options-of-every-command = 모든 명령의 옵션
help-word-a-class = 수업 채점
help-word-default = 기본값
help-word-env = 환경 변수
help-word-possible-values = 가능한 값

help-shared =
    .help = 도움말을 봅니다
    .jobs = 사용할 스레드 수, 1부터 1024까지 [기본값: 코어마다 하나]
    .quiet = 진행 상황과 요약을 보여 주지 않습니다
    .verbose = 터미널에서도 모든 행을 보여 주고, 건너뛴 파일을 모두 알려 줍니다
    .lang = 메시지와 페이지의 언어 [기본값: 한국어 로캘이면 한국어]
    .color = 색을 쓸 때. NO_COLOR가 있으면 `auto`는 색을 쓰지 않습니다
    .output = 이 파일에 확장자에 맞는 형식으로 씁니다. 끝까지 쓰지 못하면 아무것도 남기지 않습니다. 여러 번 줄 수 있고, -는 표준 출력입니다
    .format = 표의 형식 [기본값: --output의 확장자. 없으면 터미널에서는 `table`, 그 밖에는 `csv`]
    .bom = Excel에서 한글이 깨지지 않도록 CSV나 TSV 앞에 BOM을 붙입니다
    .force = ladderpipe가 쓰지 않은 파일도 덮어씁니다. 입력 파일은 덮어쓰지 않습니다
    .sources = 케이스가 든 폴더, 압축 파일, 표, 텍스트 파일
    .problem = 15684(사다리), 17070(파이프), 17069. 다른 종류의 케이스는 INVALID가 됩니다
    .strict = 케이스가 문제의 제한을 지키는지도 봅니다 (파이프는 따로 정하지 않으면 17070의 제한)
    .float_tolerance = 폴더로 준 문제에서, 절대 오차나 상대 오차가 이 값 이내인 수를 정답으로 봅니다
    .sandbox = 프로그램이 내 파일, 네트워크, 다른 프로세스에 접근하지 못하게 합니다
    .sandbox-auto = 시스템이 지원하면 씁니다. 아니면 직접 지정한 파일이나 명령만 실행합니다
    .sandbox-on = 샌드박스 없이는 실행하지 않습니다
    .sandbox-off = 쓰지 않습니다
    .engine = `backtrack`은 교과서 풀이로, 검증과 속도 비교의 기준입니다
    .max_added = 사다리에 추가할 수 있는 가로선의 최대 개수
    .timeout = 한 케이스가 이 시간을 넘기면 그만두고 TLE로 처리합니다
    .witness = 추가할 가로선을 행:열 꼴로 보여 주는 열을 더합니다

help-ladderpipe = 백준 15684(사다리), 17070·17069(파이프)의 병렬 일괄 풀이기이자 오프라인 채점기
    .version = 버전을 봅니다
    .examples =
        예:
          ladderpipe grade tests/                      폴더의 케이스와 정답을 확인
          ladderpipe judge Main.java --problem 15684   풀이가 틀리는 작은 반례 찾기

        종료 코드: 0 이상 없음, 1 다른 결과가 있음, 2 오류.

help-help = 이 도움말이나 주어진 명령의 도움말을 봅니다

help-solve = 모든 케이스의 정답을 구합니다. 저장된 정답은 보지 않습니다
    .sources = 폴더, 압축 파일, CSV, 엑셀 파일, JSON, 텍스트 파일 또는 - [기본값: 표준 입력을 읽고 정답만 출력]
    .write_answers = 빠진 정답 파일을 그 폴더의 이름 규칙대로 만듭니다. --force를 주면 모두 다시 씁니다
    .problem = 15684(사다리), 17070(파이프), 17069 또는 다른 문제의 폴더. 폴더를 주면 그 안의 모범 풀이가 정답을 냅니다
    .examples =
        예:
          ladderpipe solve < 1.in                      맞은 풀이처럼 정답만 출력
          ladderpipe solve cases.csv -o results.csv
          ladderpipe solve tests/ --write-answers      빠진 정답 파일 채우기

help-grade = 저장된 정답을 실제 정답과 맞춰 봅니다
    .sources = 폴더, 압축 파일, CSV, 엑셀 파일, JSON, 텍스트 파일. -는 표준 입력입니다
    .answers = 저장된 정답 대신 이 폴더나 압축 파일에 든 출력을 채점합니다
    .problem = { help-solve.problem }
    .examples =
        예:
          ladderpipe grade tests.zip
          ladderpipe grade tests/ --answers my-outputs/ -o results.xlsx -o report.html
          ladderpipe grade tests/ --problem week3/sum    다른 문제를 모범 풀이로 확인

help-diff = 두 실행의 출력이나 결과 표를 비교합니다. 바뀌었거나 실패했거나 빠진 것이 있으면 종료 코드는 1입니다
    .more = 어떤 프로그램의 출력이든 됩니다. 경로가 같은 것끼리 단어 단위로 비교합니다.
    .old = 이전 실행: 출력이 든 폴더, 압축 파일, 파일 하나 또는 결과 표
    .new = 나중 실행
    .examples =
        예:
          ladderpipe diff yesterday/ today/
          ladderpipe diff expected.zip today/ -o changes.html
          ladderpipe judge sol.cpp --cases tests/ -o new.csv
          ladderpipe diff old.csv new.csv

help-judge = 프로그램을 빌드하고 실행해 채점하며, 어디서 왜 틀리는지 보여 줍니다
    .more = Linux에서는 모든 프로그램을 샌드박스 안에서 빌드하고 실행합니다. 다른 시스템에서는 프로그램이 사용자와 같은 권한을 가지므로, 폴더나 압축 파일을 채점하려면 --sandbox off가 필요합니다.
    .solutions = 소스 파일 또는 소스 파일이 든 폴더나 압축 파일: C, C++, Java, Python, Rust, Kotlin, Go, JavaScript
    .run = 이 명령을 채점합니다. 셸처럼 단어를 나누지만 셸 없이 실행합니다
    .problem = 15684(사다리), 17070(파이프), 17069 또는 다른 문제의 폴더. 여러 번 줄 수 있습니다
    .problems = 문제마다 하위 폴더가 있는 폴더. 풀이는 경로에 적힌 문제로 채점합니다 [환경 변수: LADDERPIPE_PROBLEMS]
    .cases = 내장 케이스나 문제 폴더의 케이스 대신 이 케이스로 채점합니다
    .id = 이 id의 케이스만 채점합니다
    .time_limit = 케이스 하나의 CPU 시간 제한 [기본값: 문제의 제한. 느린 언어는 추가 시간 포함]
    .memory_limit = 메모리 제한, 1부터 1048576까지 [기본값: 문제의 제한. 언어별 추가 메모리 포함]
    .fresh = Java, Kotlin, Python을 케이스마다 새 프로세스로 실행해 시작 시간까지 잽니다
    .max_failures = 이만큼 틀리면 그 풀이의 남은 케이스를 건너뜁니다 [기본값: 1. 케이스가 모두 저장된 것일 때, -o FILE이나 --baseline을 줄 때, 수업을 채점할 때는 all]
    .stress = 풀이가 통과하면 이 시간 동안 새 케이스로 계속 채점합니다
    .seed = 그 케이스의 시드 [기본값: 새로 정해서 알려 줌]. --stress가 없으면 생성기의 케이스와 수업용 새 케이스의 시드입니다
    .save = 첫 반례의 입력을 이 파일에 씁니다. -를 주면 표 대신 출력합니다
    .timeout = ladderpipe가 --cases의 케이스 하나를 푸는 데 쓸 수 있는 시간
    .baseline = 이전 실행의 표와 비교합니다. 결과가 바뀐 풀이를 한 줄씩 보여 주고, 나빠진 풀이가 있거나 새 풀이가 틀릴 때만 종료 코드가 1입니다
    .gradebook = 학생마다 결과와 점수를 한 행씩 이 .xlsx나 .csv에 씁니다
    .feedback = 학생마다 페이지를 만들어 이 폴더에 씁니다. .zip을 주면 Moodle에 한꺼번에 올릴 수 있습니다
    .students = 경로에서 학생이 적힌 자리. 예: { "'*/{id}_{student}/', '{student}_v{try}.*'" } [기본값: LMS가 붙인 이름, 명단의 이름 또는 맨 위의 폴더나 파일]
    .roster = 학생 명단이나 LMS에서 내려받은 표. 명단에 있는 학생은 모두 성적표에 나옵니다
    .upload = LMS에 올릴 수 있도록 명단에 총점을 채워 이 파일에 씁니다
    .column = 총점을 적을 열. 없으면 새로 만듭니다 [기본값: Moodle의 Grade, 없으면 total]
    .out_of = 그 열의 만점 [기본값: 100]
    .examples =
        예:
          ladderpipe judge Main.java --problem 15684
          ladderpipe judge a.py --problem week3/sum
          ladderpipe judge . --problems testcase-ac/testcase/boj
          ladderpipe judge --run './a.out --fast' --cases tests/
          ladderpipe judge download.zip --gradebook grades.xlsx --feedback feedback/
          ladderpipe judge . --baseline old.csv

help-audit = 테스트 케이스를 점검합니다. 잘못된 파일과, 모든 케이스를 통과하는 알려진 실수를 찾습니다
    .problem = 15684(사다리), 17070(파이프), 17069 [기본값: 케이스가 있는 문제 모두]
    .fill = 빈틈을 메우는 케이스를 폴더에 추가합니다. 있던 파일은 바꾸거나 지우지 않습니다
    .solutions = 케이스가 잡아내야 하는 틀린 프로그램 또는 그 폴더. 여러 번 줄 수 있습니다
    .sandbox = 그 프로그램이 내 파일, 네트워크, 다른 프로세스에 접근하지 못하게 합니다
    .examples =
        예:
          ladderpipe audit tests/ -o audit.html
          ladderpipe audit tests/ --fill
          ladderpipe audit tests/ --solutions wrong/

        종료 코드: 0 고칠 점 없음, 1 고칠 점 있음, 2 오류.

help-export = 다른 채점기에 올리도록 케이스를 문제의 입력 형식대로 정답과 함께 씁니다
    .suite = SOURCE 대신 내장 케이스를 내보냅니다
    .to = 내보낼 형태 [기본값: .csv나 표준 출력이면 csv, 그 밖에는 pairs]
    .to-pairs = 대부분의 채점기가 읽는 1.in과 1.out
    .to-icpc = DOMjudge, Kattis 등이 읽는 ICPC 문제 패키지
    .to-csv = 케이스마다 한 행인 표 하나
    .problem = 15684(사다리), 17070(파이프), 17069 [기본값: 케이스가 있는 문제 모두, 문제마다 폴더 하나]
    .output = 폴더, .zip 또는 .csv [기본값: 표준 출력에 CSV]
    .force = ladderpipe가 쓰지 않은 파일도 덮어쓰고, 다른 파일이 든 폴더에도 씁니다
    .examples =
        예:
          ladderpipe export tests/ -o tests.zip
          ladderpipe export cases.xlsx -o tests/
          ladderpipe export --suite --problem 15684 --to icpc -o ladder/

help-explain = 케이스와 정답을 그림으로 보여 줍니다
    .sources = 폴더, 압축 파일, CSV, 엑셀 파일, JSON, 텍스트 파일 또는 - [기본값: 표준 입력]
    .id = 케이스가 여럿일 때 그릴 케이스
    .svg = 그림을 이 파일에 SVG로도 씁니다. -를 주면 SVG만 출력합니다
    .force = --svg가 ladderpipe가 쓰지 않은 파일도 덮어씁니다. 입력 파일은 덮어쓰지 않습니다
    .by_heading = 격자의 칸마다 가로, 세로, 대각선의 경우의 수를 따로 보여 줍니다
    .examples =
        예:
          ladderpipe explain tests/ --id week1/10
          echo '3 2 3  1 1  2 2' | ladderpipe explain --svg ladder.svg

help-gen = 케이스를 만들어 정답과 함께 폴더나 CSV에 씁니다
    .output = 폴더 또는 .csv로 끝나는 파일 [기본값: 표준 출력에 CSV]
    .problem = 15684(사다리), 17070(파이프), 17069 [기본값: 세 문제를 차례로]
    .suite = `judge`가 쓰는 내장 케이스를 씁니다
    .count = 새로 만들 케이스의 수, 1 이상
    .seed = 시드가 같으면 똑같은 파일이 나옵니다
    .family = 이 유형의 케이스만 만듭니다. 유형은 아래에 있습니다
    .distinct = 같은 케이스를 두 번 만들지 않습니다
    .force = ladderpipe가 쓰지 않은 CSV나, 폴더에 있는 내용이 다른 파일도 덮어씁니다
    .examples =
        예:
          ladderpipe gen --problem 15684 --suite -o suite/
          ladderpipe gen --problem 17069 --count 1000 --seed 7 -o pipes.csv

        15684의 유형:
          edge          세로선과 행이 가장 적거나 가장 많고, 가로선은 없거나 몇 개뿐
          one-fix       고치는 방법이 하나뿐이라 한 자리라도 빠뜨리면 못 찾음
          spare-line    첫 세로선이나 마지막 세로선 바깥에 놓으면 답이 달라짐
          bare-line     가로선이 하나도 없는 세로선을 거쳐야만 고쳐짐
          spare-row     첫 행 위나 마지막 행 아래에 놓으면 답이 달라짐
          touching      가로선이 접하게 두거나 하나를 없애면 답이 달라짐
          four-rungs    허용된 것보다 하나 많은 네 개를 놓아야 고쳐짐
          braid         가로선이 홀수 개인 열이 정답보다 많음
          even-columns  가로선이 홀수 개인 열보다 정답이 큼
          detour        두 세로선만 바뀌었는데 가로선 하나로는 못 고침
          decoy         정답의 일부와 도착점은 같지만 답이 되지 않는 가로선이 있음
          crowded       가로선이 거의 꽉 참
          random        임의의 밀도로 맞춘 사다리에서 가로선 몇 개를 뺌
          slow          10 × 30에 거의 비어 있어 완전 탐색이 수백만 가지를 시도함

        17070의 유형:
          open          벽이 없거나 하나뿐
          corner        벽의 모서리를 대각선으로 지나가면 답이 달라짐
          sharp-turn    90°로 꺾으면 답이 달라짐
          first-row     첫 행의 벽을 뚫고 지나가면 답이 달라짐
          goal-wall     바로 앞까지 경로가 오지만 도착 칸이 벽이거나 벽에 막힘
          one-route     경로가 하나뿐이라 이동을 하나라도 빠뜨리면 못 찾음
          random        아무 데나 벽이 몇 개 있고 경로가 하나 이상
          at-limit      경로가 문제의 상한인 1,000,000개
          slow          16 × 16에 경로가 1,000,000개 가까이 (도착 칸이 벽인 것 포함)

        17069의 유형 (17070의 유형에서 마지막 둘을 빼고 다음을 더함):
          wide-count    답이 부호 있는 32비트 정수의 범위를 넘음

help-bench = 파싱, 풀이, 전체 과정의 처리량을 문제, 엔진, 스레드 수별로 잽니다
    .sources = 케이스. 앞의 64 MB만 씁니다 [기본값: 직접 만든 최대 크기의 케이스 100,000개]
    .engine = 이 엔진만 잽니다 [기본값: 둘 다 재고 답이 같은지 확인]
    .runs = 예열 한 번 뒤에 시간을 잴 횟수, 1부터 65535까지
    .threads = 이 스레드 수마다 잽니다. 예: 1,2,4 [기본값: 1과 --jobs]
    .baseline = 이전 bench의 표와 비교합니다. --tolerance보다 더 느려졌거나, 편차가 커서 알 수 없는 측정값이 있으면 종료 코드는 1입니다
    .tolerance = 케이스 하나가 기준보다 몇 %까지 더 걸려도 되는지
    .examples =
        예:
          ladderpipe bench
          ladderpipe bench cases.csv --engine fast -o old.csv
          ladderpipe bench cases.csv --engine fast --baseline old.csv
          ladderpipe bench --threads 1,2,4 -o bench.html

help-completions = 셸의 자동 완성 스크립트를 출력합니다
    .shell = 자동 완성을 쓸 셸
    .examples =
        예:
          source <(ladderpipe completions bash)
