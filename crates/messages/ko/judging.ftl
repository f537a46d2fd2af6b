### The explanations of `judge` and `explain`, in Korean. Each language has the same messages.

## The labels of a finding. Each fits 12 columns.

label-failed-on = 틀린 케이스
label-input = 입력
label-shrunk-input = 줄인 입력
label-smallest = 최소 반례
label-printed = 출력
label-expected = 정답
label-cause = 원인
label-stderr = 표준 오류
label-answers = 답
label-compiler = 컴파일러
label-not-judged = 채점 못 함
label-mistake = 실수
label-line = 해당 코드
label-evidence = 근거
label-advice = 살펴볼 곳
label-shared = 공통점
label-hint = 도움말

## What follows a verdict's letters.

verdict-AC = 맞았습니다
verdict-WA = 틀렸습니다
verdict-TLE = 시간 초과
verdict-MLE = 메모리 초과
verdict-OLE = 출력 초과
verdict-RE = 런타임 에러
verdict-CE = 컴파일 에러
verdict-INVALID = 채점 못 함
verdict-MISSING = 풀이를 찾지 못했습니다

## The last lines of `judge`.

judged-passed = { $cases }개 중 { $passed }개 통과, 최대 { $time } ms (제한 { $time-limit }), { $memory } MB (제한 { $memory-limit })
judged-stress = 스트레스 테스트(--seed { $seed }): 새 케이스 { $count }개 통과
judged-warm = 케이스 { $count }개의 시간에는 시작 시간이 빠져 있습니다. 함께 재려면 --fresh.
judged-fresh = 케이스마다 새 JVM에서 시작 시간까지 쟀습니다.
judged-cases = 케이스 { $cases }개: { $counts } ({ $seconds }초)
judged-solutions = 풀이 { $solutions }개: { $counts } ({ $seconds }초)
judged-class = 풀이 { $solutions }개 중 { $passing }개 통과

## The titles of the problems.

title-15684 = 사다리 조작
title-17070 = 파이프 옮기기 1
title-17069 = 파이프 옮기기 2

## How a run ended. In English these are also the `detail` column.

differs = { $line }번째 줄: 출력은 "{ $printed }"인데 정답은 "{ $expected }"입니다
differs-short = { $line }번째 줄: "{ $expected }" 앞에서 출력이 끝났습니다
differs-long = { $line }번째 줄: 정답 뒤에 출력이 더 있습니다 ("{ $printed }")
past-bounds = 이 입력은 문제의 제한을 벗어납니다 ({ $bound })
sandbox-refused = 샌드박스가 막은 동작이 있습니다 ({ $said })
    .remedy = 믿을 수 있는 프로그램이면 --sandbox off를 주세요
ended-silent = 아무것도 출력하지 않았습니다
ended-invisible = 보이지 않는 문자(U+{ $code })를 출력했습니다
ended-exit = 종료 코드 { $code }
ended-signal = 비정상 종료: { $signal }
ended-memory = 메모리를 { $limit } MB 넘게 썼습니다
ended-output = 출력이 { $limit } KiB를 넘었습니다
ended-files = 파일에 너무 많이 쓰거나 파일을 너무 많이 만들었습니다
ended-processes = 프로세스나 스레드를 너무 많이 만들었습니다
ended-time = CPU 시간 제한({ $limit })을 넘었습니다
ended-asleep = { $time } 동안 끝나지 않고 무언가를 기다렸습니다
ended-late = 제한은 { $limit }초인데 { $taken }초 걸렸습니다
ended-unfinished = 제한은 { $limit }초인데 { $taken }초가 지나도 끝나지 않아 멈췄습니다

## The other facts of a finding.

input-too-long = 너무 길어서 생략합니다
    .remedy = --save FILE로 저장할 수 있습니다
private-case = 공개하지 않는 채점용 입력
not-your-fault = 자동으로 채점하지 못했습니다. 이유는 채점자에게 전달되었습니다
slow-earlier = 앞의 { $count }개 케이스는 맞았습니다
slow-right = 이 케이스도 늦었을 뿐 답은 맞습니다
slow-wrong = 이 케이스는 시간을 더 줘도 { $verdict }입니다
source-line = { $line }번째 줄: { $source }
printed-more = … 외 { $count }줄
index-read =
    { $array ->
        [global] 전역 배열
        [heap] 힙에 있는 배열
       *[stack] 지역 배열
    }의 범위 밖을 읽습니다
index-write =
    { $array ->
        [global] 전역 배열
        [heap] 힙에 있는 배열
       *[stack] 지역 배열
    }의 범위 밖에 씁니다
index-of-container = std::{ $container }의 범위를 벗어난 인덱스입니다
hint-machines = 백준 서버가 이 컴퓨터보다 빨랐을 수 있습니다. 제한은 --time-limit으로 바꿉니다
hint-pypy = CPython으로 실행했습니다. PyPy가 훨씬 빠를 때가 많으며, pypy3가 설치되어 있고 이 소스를 지원하면 그것을 씁니다
hint-stack = 스택도 메모리에 들어가므로, 재귀가 끝나지 않아도 이렇게 됩니다
hint-queue = 시도한 경로나 사다리를 큐나 리스트에 모두 담아 두어도 이렇게 됩니다
hint-sandbox = 샌드박스 안의 명령은 다른 파일을 쓸 수 없습니다. 필요하면 --sandbox off를 주세요
hint-order = 같은 가로선을 위에서부터 차례로 주면 맞습니다. 입력 순서는 정해져 있지 않습니다

## The evidence for a diagnosis.

evidence-simulation = 시험한 { $tried }개 케이스에서 모두 예측대로 답했습니다 (오답 { $wrong }개 포함)
evidence-simulation-answered = 답을 낸 { $tried }개 케이스에서 모두 예측대로 답했습니다 (오답 { $wrong }개 포함)
evidence-never-low = 시험한 { $tried }개 중 { $wrong }개에서 답이 너무 크거나 -1이었고, 너무 작았던 적은 없습니다
evidence-extra = 시험한 { $tried }개 중 { $right }개에서 출력 안에 정답이 들어 있습니다
evidence-none = 시험한 { $tried }개 중 { $failing }개에서 틀렸고, 알려진 실수와는 맞지 않습니다
evidence-same = 시험한 { $tried }개 케이스에서 모두 똑같이 동작했습니다
evidence-slow = 시간 안에 끝난 { $right }개 케이스는 모두 맞았습니다
evidence-table =
    다른 케이스에서는 하나씩 셀 수 없을 만큼 많은 경로를 셌는데, 여기서는 끝나지 않습니다
    0을 기억하지 않는 메모이제이션이나 끝나지 않는 반복문이 원인일 수 있습니다
evidence-exit = 이렇게 끝난 { $tried }번 중 { $right }번은 정답을 출력한 뒤였습니다
evidence-harmless-index = 이 줄은 배열의 범위를 벗어납니다. 다만 맞은 케이스에서도 그렇습니다
evidence-sanitizer = 컴파일러의 새니타이저를 켜고 이 입력을 실행해서 찾았습니다
shared-features =
    틀린 케이스 { $failing }개 모두: { $features }
    맞은 케이스 { $passing }개 중에는 그런 것이 { $alike ->
        [0] 없습니다
       *[other] { $alike }개뿐입니다
    }

## Mistakes on the ladder, as NAME--VARIANT: what the program does, and what to look for.

right-of-last-line--one-line = N번 세로선의 오른쪽에도 가로선을 놓습니다
    .advice = 열을 도는 반복문의 끝. 세로선이 N개이면 그 사이는 N - 1칸입니다
left-of-first-line--one-line = 1번 세로선의 왼쪽에도 가로선을 놓습니다
    .advice = 세로선은 1부터 세는데 0에서 시작하는 열 반복문
outside-the-rows--spare-rows = H번 행보다 아래나 1번 행보다 위에도 가로선을 놓습니다
    .advice = 탐색과 사다리 타기에서 1부터 H까지를 벗어나는 행 반복문
touching-rungs--any = 같은 행의 두 가로선이 서로 접해도 놓습니다
    .advice = 가로선을 놓기 전의 검사. 왼쪽 칸과 오른쪽 칸이 모두 비어 있어야 합니다
touching-rungs--given = 새 가로선이 원래 있던 가로선과 접해도 놓습니다
    .advice = 가로선을 놓기 전의 검사. 왼쪽 칸과 오른쪽 칸이 모두 비어 있어야 합니다
touching-rungs--added = 새로 놓는 가로선끼리 접해도 놓습니다
    .advice = 놓을 자리를 처음에 한 번만 구하는 곳. 하나를 놓으면 그 양옆도 막힙니다
touching-rungs--left = 새 가로선이 왼쪽 가로선과 접해도 놓습니다
    .advice = 가로선을 놓기 전의 검사. 왼쪽 칸과 오른쪽 칸이 모두 비어 있어야 합니다
touching-rungs--right = 새 가로선이 오른쪽 가로선과 접해도 놓습니다
    .advice = 가로선을 놓기 전의 검사. 왼쪽 칸과 오른쪽 칸이 모두 비어 있어야 합니다
odd-columns--before = 가로선이 홀수 개인 열이 3개를 넘으면 바로 포기합니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
odd-columns--least = 가로선이 홀수 개인 열의 수를 답의 하한으로 삼습니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
odd-columns--inside = 가로선이 홀수 개인 열이 많으면 가지치기를 합니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
odd-columns--only-there = 가로선이 홀수 개인 열에만 가로선을 놓습니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
odd-columns--as-answer = 가로선이 홀수 개인 열의 수를 답으로 출력합니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
odd-columns--some-way = 가로선이 홀수 개인 열이 정답보다 많을 때만 틀립니다
    .advice = 열마다 가로선 수의 홀짝을 세는 곳. 완성된 사다리에도 홀수인 열이 있을 수 있습니다
wrong-cap--two = 가로선을 3개까지 놓을 수 있는데 2개에서 멈춥니다
    .advice = 탐색 깊이의 한계. 0, 1, 2, 3은 답이 되고 4는 되지 않습니다
wrong-cap--four = 가로선을 3개까지만 놓을 수 있는데 4개까지 놓습니다
    .advice = 탐색 깊이의 한계. 0, 1, 2, 3은 답이 되고 4는 되지 않습니다
misses-a-fix--first-row = 첫 행에는 가로선을 놓아 보지 않습니다
    .advice = 행 반복문의 범위, 그리고 행을 0부터 세는지 1부터 세는지
misses-a-fix--last-row = 마지막 행에는 가로선을 놓아 보지 않습니다
    .advice = 행 반복문의 범위, 그리고 행을 0부터 세는지 1부터 세는지
misses-a-fix--first-column = 1번과 2번 세로선 사이에는 가로선을 놓아 보지 않습니다
    .advice = 열 반복문의 범위, 그리고 옆 칸의 인덱스를 확인하는 조건
misses-a-fix--last-column = 마지막 두 세로선 사이에는 가로선을 놓아 보지 않습니다
    .advice = 열 반복문의 범위, 그리고 옆 칸의 인덱스를 확인하는 조건
misses-a-fix--first-slot = 맨 첫 자리에는 가로선을 놓아 보지 않습니다
    .advice = 탐색의 첫 호출. 한 칸 뒤에서 시작하고 있을 수 있습니다
misses-a-fix--last-slot = 맨 끝 자리에는 가로선을 놓아 보지 않습니다
    .advice = 탐색을 끝내는 조건. 한 칸 일찍 멈추고 있을 수 있습니다
misses-a-fix--same-row = 한 행에 가로선을 두 개 놓아 보지 않습니다
    .advice = 하나를 놓은 뒤 탐색을 이어 가는 위치. 같은 행의 나머지 칸도 봐야 합니다
misses-a-fix--same-column = 한 열에 가로선을 두 개 놓아 보지 않습니다
    .advice = 탐색을 이어 가는 위치. 같은 열의 두 가로선이 늘 상쇄되지는 않습니다
misses-a-fix--step-left = 아래쪽 가로선이 위쪽 것보다 왼쪽에 오는 조합을 놓칩니다
    .advice = 안쪽 반복문의 시작값. 바깥 반복문이 넘어가면 처음부터 다시 돌아야 합니다
misses-a-fix--bare-column = 가로선이 하나도 없는 열에는 놓아 보지 않습니다
    .advice = 빈 열을 건너뛰는 곳. 빈 열을 거쳐야만 고쳐지는 사다리도 있습니다
misses-a-fix--below-every-rung = 가장 아래에 있는 가로선보다 밑에는 놓아 보지 않습니다
    .advice = 사다리의 높이를 정하는 곳. 주어진 가로선과 상관없이 H입니다
misses-a-fix--no-rung = 가로선을 하나도 놓지 않아도 되는 경우를 놓칩니다
    .advice = 가로선을 놓기 전에, 주어진 그대로의 사다리를 확인하는지
misses-a-fix--first-found = 가장 적은 개수가 아니라 처음 찾은 방법의 개수를 출력합니다
    .advice = 처음 성공했을 때 바로 끝내는 곳. 0개, 1개, 2개, 3개 순서로 시도하세요
misses-a-fix--memo = 도착 위치가 같으면 같은 상태로 보고 건너뜁니다
    .advice = 방문 체크의 키. 어느 자리가 남아 있는지도 상태의 일부입니다
misses-a-fix--some-way = 완성된 사다리는 알아보지만, 고치는 방법 가운데 일부를 놓칩니다
    .advice = 가지치기, 반복문의 시작과 끝, 놓았다가 되돌리지 않은 가로선
no-minus-one--other = 답이 -1일 때 다른 값을 출력하거나 아무것도 출력하지 않습니다
    .advice = 탐색이 아무 방법도 찾지 못했을 때 출력하는 값

## Mistakes on the pipe.

goal-wall--ignored = 도착 칸이 벽인데도 그 칸에 닿는 경로를 셉니다
    .advice = 검사 순서. 도착했는지보다 벽인지를 먼저 봐야 합니다
goal-wall--tested-first = 도착 칸으로 가는 이동은 벽을 확인하지 않고 셉니다
    .advice = 검사 순서. 도착했는지보다 벽인지를 먼저 봐야 합니다
diagonal-past-wall--both = 대각선으로 갈 때 양옆 칸의 벽을 확인하지 않습니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
diagonal-past-wall--right = 대각선으로 갈 때 오른쪽 칸의 벽을 확인하지 않습니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
diagonal-past-wall--below = 대각선으로 갈 때 아래 칸의 벽을 확인하지 않습니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
diagonal-past-wall--either = 양옆 칸이 둘 다 벽일 때만 대각선 이동을 막습니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
diagonal-past-wall--some-headings = 세 방향 중 한 방향에서는 벽을 스치며 대각선으로 갑니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
sharp-turn--both = 파이프를 90° 회전시킵니다
    .advice = 방향마다 허용한 이동. 파이프는 45°까지만 회전할 수 있습니다
sharp-turn--down = 가로로 놓인 파이프를 바로 세로로 돌립니다
    .advice = 방향마다 허용한 이동. 파이프는 45°까지만 회전할 수 있습니다
sharp-turn--across = 세로로 놓인 파이프를 바로 가로로 돌립니다
    .advice = 방향마다 허용한 이동. 파이프는 45°까지만 회전할 수 있습니다
overflow--32-bits = 경우의 수는 최대 51비트인데 32비트 정수로 셉니다
    .advice = 배열, 합, 반환값, 출력 형식. C/C++은 long long, Java는 long이어야 합니다
overflow--16-bits = 16비트 정수로 세기에는 경우의 수가 너무 큽니다
    .advice = 배열이나 합에 쓴 short
enters-a-wall--first-row = 첫 행에서 벽을 뚫고 지나갑니다
    .advice = 첫 행의 초기화. 벽 뒤의 칸에는 갈 수 없습니다
enters-a-wall--diagonal = 대각선으로 갈 때 도착하는 칸의 벽을 확인하지 않습니다
    .advice = 대각선 이동의 조건. 오른쪽, 아래, 대각선 세 칸이 모두 비어 있어야 합니다
enters-a-wall--straight = 가로나 세로로 갈 때 벽이 있는 칸으로 들어갑니다
    .advice = 가로, 세로 이동의 조건. 들어가는 칸이 비어 있어야 합니다
misses-a-move--from-diagonal = 대각선으로 놓인 파이프의 이동 하나를 빠뜨립니다
    .advice = 이동 목록. 가로에서 2가지, 세로에서 2가지, 대각선에서 3가지입니다
misses-a-move--from-straight = 가로나 세로로 놓인 파이프의 이동 하나를 빠뜨립니다
    .advice = 이동 목록. 가로에서 2가지, 세로에서 2가지, 대각선에서 3가지입니다
misses-a-move--at-goal = 도착 칸에 닿는 세 방향 중 하나를 세지 않습니다
    .advice = 마지막 합. 세 방향을 모두 더해야 합니다
wrong-start--heading = 파이프의 처음 방향이 틀렸습니다
    .advice = 시작 상태. 파이프는 가로로 놓여 있고 그 끝은 (1, 2)입니다
wrong-start--cell = 파이프의 끝을 (1, 1)에 두고 시작합니다
    .advice = 시작 상태. 파이프는 가로로 놓여 있고 그 끝은 (1, 2)입니다
wrong-start--transposed = 세로로 놓고 시작하거나, 행과 열을 바꿔 씁니다
    .advice = 시작 상태. 파이프는 가로로 놓여 있고 그 끝은 (1, 2)입니다
modulus--taken = 경우의 수를 어떤 수로 나눈 나머지를 출력합니다
    .advice = 문제에서 요구하지 않은 % 연산

## Mistakes on any problem.

reads-a-file--input = 표준 입력이 아니라 내 컴퓨터의 파일을 읽습니다
    .advice = 파일을 여는 줄을 지우세요. 케이스는 표준 입력으로 들어옵니다
extra-output--words = 정답 말고 다른 것도 함께 출력합니다
    .advice = 디버깅용 출력이나 안내 문구. 정답만 출력해야 합니다
no-output--silent = 아무것도 출력하지 않습니다
    .advice = 실행되지 않는 출력문, 또는 flush하지 않은 버퍼
no-output--to-a-file = 표준 출력이 아니라 파일에 씁니다
    .advice = 파일을 여는 줄을 지우세요
out-of-bounds--index = 배열의 범위를 벗어난 인덱스를 씁니다
    .advice = 입력이 가장 클 때의 배열 크기, 그리고 + 1이나 - 1이 붙은 인덱스
too-slow--ladder = 끝나기만 하면 답은 맞지만, 큰 사다리에서 시간이 모자랍니다
    .advice =
        같은 조합은 한 번만 보고, 네 번째 가로선은 놓지 마세요
        0개, 1개, 2개, 3개 순서로 시도하고 찾으면 바로 멈추세요
        가로선 하나는 세로선 둘만 바꿉니다. 어긋난 세로선이 남은 개수의 2배보다 많으면 가지치기하세요
too-slow--pipe = 끝나기만 하면 답은 맞지만, 큰 격자에서 시간이 모자랍니다
    .advice =
        경로를 일일이 따라간다면, 칸과 방향마다 경우의 수를 두고 이웃 칸의 값을 더해서 구하세요
        메모이제이션을 쓴다면 0도 계산한 값으로 기억해야 합니다
too-slow--table = 경로가 아주 많아도 답은 맞지만, 시간이 더 걸립니다
    .advice = 같은 계산을 되풀이하는 곳, 그리고 입력을 읽는 방법
void-main--exit = void main이어서 종료 코드가 0이 아닐 수 있습니다
    .advice = int main으로 바꾸고 return 0으로 끝내세요
void-main--unbuilt = C++에서는 void main을 쓸 수 없습니다
    .advice = int main으로 바꾸고 return 0으로 끝내세요
exit-code--other = 정답을 출력하지만 0이 아닌 종료 코드로 끝납니다
    .advice = main의 반환값과 exit 호출. 0만 정상 종료입니다
cpp-as-c--extension = C++ 코드인데 확장자가 .c여서 C로 컴파일했습니다
    .advice = 파일의 확장자를 .cpp로 바꾸세요
visual-studio-only--function = Visual Studio에만 있는 scanf_s 같은 함수를 씁니다
    .advice = _s를 빼세요. Visual Studio의 경고는 #define _CRT_SECURE_NO_WARNINGS로 끕니다

## What cases may have in common.

feature-most-lines = N = 10
feature-most-rows = H = 30
feature-two-lines = N = 2
feature-one-row = H = 1
feature-no-rung = M = 0
feature-needs-none = 정답이 0
feature-needs-one = 정답이 1
feature-needs-two = 정답이 2
feature-needs-three = 정답이 3
feature-cannot-be-fixed = 정답이 -1
feature-needs-several = 정답이 2나 3
feature-braid = 가로선이 홀수 개인 열이 정답보다 많음
feature-detour = 이미 맞는 세로선을 거쳐야 고쳐짐
feature-fix-in-first-row = 첫 행에 놓아야 고쳐짐
feature-fix-in-last-row = 마지막 행에 놓아야 고쳐짐
feature-fix-in-first-column = 첫 열에 놓아야 고쳐짐
feature-fix-in-last-column = 마지막 열에 놓아야 고쳐짐
feature-fix-shares-a-row = 한 행에 두 개를 놓아야 고쳐짐
feature-fix-shares-a-column = 한 열에 두 개를 놓아야 고쳐짐
feature-fix-steps-left = 아래쪽 가로선을 더 왼쪽에 놓아야 고쳐짐
feature-fix-in-a-bare-column = 빈 열에 놓아야 고쳐짐
feature-fix-below-every-rung = 주어진 가로선보다 아래에 놓아야 고쳐짐
feature-more-lines-than-rows = N > H
feature-more-rows-than-lines = H > N
feature-rung-in-first-row = 첫 행에 가로선이 있음
feature-rung-in-last-row = 마지막 행에 가로선이 있음
feature-rung-in-first-column = 첫 열에 가로선이 있음
feature-rung-in-last-column = 마지막 열에 가로선이 있음
feature-heavy = 완전 탐색할 경우가 많음
feature-side-3 = N = 3
feature-side-16 = N = 16
feature-side-32 = N = 32
feature-side-from-16 = N이 16 이상
feature-side-past-16 = N이 16보다 큼
feature-wall-on-goal = 도착 칸이 벽
feature-no-route = 경로가 없음
feature-some-route = 경로가 있음
feature-count-past-31-bits = 정답이 2³¹ 이상
feature-count-from-a-million = 정답이 1,000,000 이상
feature-no-wall = 벽이 없음
feature-some-wall = 벽이 있음
feature-wall-before-goal = (N - 1, N - 1)이 벽
feature-wall-in-first-row = 첫 행에 벽이 있음
feature-wall-in-last-row = 마지막 행에 벽이 있음
feature-wall-in-last-column = 마지막 열에 벽이 있음

## The words in pictures. The first three fit 5 columns.

picture-start = 출발
picture-given = 도착
picture-fixed = 고침
picture-added = 추가
picture-trace = 다른 곳에 도착하는 세로선
picture-no-such-line = 없는 세로선
picture-no-such-row = 없는 행
picture-touches = 서로 접함
picture-wall = 벽
picture-route = 경로
picture-wrong-move = 규칙 위반

## The caption of a ladder. A rung is written as its row and its column.

ladder-ends =
    { $count ->
        [0] 주어진 그대로 모든 세로선이 제자리에 도착합니다.
       *[other] 주어진 그대로는 세로선 { $count }개가 다른 곳에 도착합니다: { $lines }.
    }
ladder-misstep = 이 실수가 있으면 그림처럼 가로선 { $count }개({ $rungs })로 고쳐지는 것처럼 보입니다.
ladder-unknown = 시간 안에 탐색을 마치지 못해 정답을 알 수 없습니다.
    .short = 정답 모름
ladder-within-cap =
    { $count ->
        [0] 정답은 0입니다. 가로선을 놓을 필요가 없습니다.
       *[other] 정답은 { $count }입니다. 가로선 { $count }개({ $rungs })를 놓으면 되고, 더 적게는 안 됩니다.
    }
    .short = 정답 { $count }
ladder-past-cap = 정답은 -1입니다. 가로선 { $count }개({ $rungs })가 필요한데 { $most }개까지만 놓을 수 있습니다.
    .short = 정답 -1: { $count }개 필요
ladder-none-within-cap = 정답은 -1입니다. 가로선 { $most }개 이하로는 고칠 수 없습니다.
    .short = 정답 -1
ladder-impossible = 정답은 -1입니다. 가로선을 아무리 놓아도 고칠 수 없습니다.
    .short = 정답 -1: 고칠 수 없음

## The caption of a grid.

grid-key = 각 숫자는 파이프의 끝이 그 칸에 오는 경우의 수입니다.
grid-key-by-heading = 칸마다 가로(→), 세로(↓), 대각선(↘)으로 도착하는 경우의 수입니다.
grid-too-large = 격자가 너무 커서 칸마다 경우의 수를 적지는 않습니다.
grid-misstep = 이 실수가 있으면 표시한 경로도 셉니다. { $from } → { $to } 이동은 규칙에 어긋납니다.
grid-unknown = 시간 안에 다 세지 못해 정답을 알 수 없습니다.
    .short = 정답 모름
grid-goal-is-wall = 정답은 0입니다. 도착 칸 { $goal }에 벽이 있습니다.
grid-no-route = 정답은 0입니다. { $goal }에 닿는 경로가 없습니다.
grid-answer = 정답은 { $goal }의 값인 { $answer }입니다.
    .short = 정답 { $answer }
grid-answer-and-route = 정답은 { $goal }의 값인 { $answer }입니다. 경로 하나를 표시했습니다.
