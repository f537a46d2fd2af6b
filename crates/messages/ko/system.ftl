### What keeps a program from being built or run, and what the system has refused.

## The system says these in English itself.

system-not-found = 그런 파일이나 폴더가 없습니다
system-not-allowed = 권한이 없습니다
system-is-a-folder = 파일이 아니라 폴더입니다
system-is-no-folder = 경로 중간에 폴더가 아닌 것이 있습니다
system-disk-is-full = 디스크에 남은 공간이 없습니다
system-read-only = 읽기 전용 디스크입니다

## Sources, commands and compilers.

source-unreadable = 파일을 읽을 수 없습니다: { $cause }
source-no-file = 일반 파일이 아닙니다
source-too-large = 소스가 16 MiB보다 큽니다
source-is-no-text = 오류: 텍스트가 아니거나 BOM 없는 UTF-16입니다. UTF-8로 저장하세요
compiler-refused = 참고: 샌드박스에서는 풀이 자신의 소스와 헤더만 읽을 수 있습니다. 믿을 수 있는 코드라면 --sandbox off를 주세요
compiler-past-limits = 컴파일러가 시간이나 메모리 제한을 넘었습니다
compiler-wrote-too-much = 컴파일러가 파일을 너무 많이 썼습니다
source-does-not-compile =
    컴파일되지 않습니다:
    { $said }
source-unknown-language = 이 확장자를 쓰는 언어가 없습니다. 쓸 수 있는 확장자는 c, cpp, rs, go, java, kt, py, js입니다
command-malformed = 명령이 비어 있거나 따옴표가 닫히지 않았습니다
tool-hangs = 멈춰 있거나 제한을 넘습니다
tool-not-found = { $names } 프로그램을 찾지 못했습니다. 설치하거나 PATH에 넣으세요
tool-broken = { $tool } 자체가 시작되지 않거나 어떤 프로그램에서도 실패합니다: { $said }
tool-or = 또는
compiler-killed = 강제로 종료되었습니다: { $signal }
compiler-script-killed = 강제로 종료되었습니다(스크립트의 종료 코드 { $code })
compiler-waiting = { $time } 뒤에도 대기 중이었습니다
compiler-stopped = 컴파일러({ $tool })가 끝까지 실행되지 않았습니다: { $cause }
program-cannot-start = { $program } 프로그램을 시작할 수 없습니다: { $cause }
run-interrupted = 중단되었습니다
supervisor-gone = 프로그램을 실행하는 프로세스가 사라졌습니다
no-temporary-folder = 임시 폴더를 만들 수 없습니다: { $cause }
outside-own-folder = { $name }: 프로그램의 폴더 밖에 있습니다

## The sandbox.

sandbox-part-refused = 시스템이 { $part } 사용을 거부합니다: { $cause }
sandbox-trial-failed = 시험 삼아 켜 보았으나 실패했습니다
sandbox-needs-landlock = Linux 5.13부터 있는 Landlock이 필요합니다
sandbox-needs-linux = x86-64 또는 64비트 ARM의 Linux가 필요합니다
sandbox-absent = 이 시스템에는 샌드박스가 없습니다: { $cause }

## What has ended a program, on Unix and on Windows.

signal-small-stack = 이 시스템은 스택을 약 { $most } MB로 제한합니다
signal-segv = SIGSEGV (잘못된 주소 또는 스택 오버플로)
signal-abrt = SIGABRT (assert 실패 또는 잡지 않은 예외)
signal-fpe = SIGFPE (0으로 나눔)
signal-ill = SIGILL (대개 값을 반환하지 않는 함수)
signal-bus = SIGBUS (잘못된 주소)
signal-by-number = 시그널 { $number }
status-access = 접근 위반 (잘못된 주소)
status-stack = 스택 오버플로
status-zero = 0으로 나눔
status-overflow = 나눗셈 오버플로
status-instruction = 잘못된 명령 (대개 값을 반환하지 않는 함수)
status-overrun = 강제 중단 (assert 실패, 잡지 않은 예외 또는 배열 범위 초과)
status-abort = 강제 중단 (assert 실패 또는 잡지 않은 예외)
status-heap = 힙 손상 (대개 배열 범위 밖에 쓰기)
status-breakpoint = 중단점
status-memory = 메모리 부족
status-no-dll = DLL 없음
status-dll-version = 버전이 맞지 않는 DLL
status-dll-processor = 다른 프로세서용 DLL
status-exception = 잡지 않은 예외
status-other = 시스템 오류
status-with-code = { $cause }, 상태 코드 { $code }
