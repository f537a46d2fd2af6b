### Faults in the command line, in Korean.

usage-unknown-argument = 알 수 없는 인자입니다: `{ $flag }`
usage-unknown-command = 없는 명령입니다: `{ $command }`
usage-no-command = 명령을 주세요
usage-missing = 꼭 필요한 인자가 빠졌습니다: { $flag }
usage-repeated = `{ $flag }` 옵션은 한 번만 줄 수 있습니다
usage-conflict = 함께 쓸 수 없는 인자입니다: `{ $flag }`, `{ $other }`
usage-no-value = `{ $flag }`에 값을 주세요
usage-bad-value = `{ $flag }`에 `{ $value }` 값은 쓸 수 없습니다
usage-refused-value = `{ $flag }`에 `{ $value }` 값은 쓸 수 없습니다: { $why }
usage-whole-number = 정수가 아니거나 범위를 벗어났습니다
usage-spare-value = `{ $flag }`에 필요 없는 값입니다: `{ $value }`
usage-not-unicode = UTF-8로 읽을 수 없는 인자가 있습니다
usage-other = 명령줄을 이해할 수 없습니다

usage-possible-values = 가능한 값: { $names }
usage-commands = 명령: { $names }
usage-similar = 비슷한 이름: { $names }
usage-order = 옵션은 명령 뒤에 쓰고, -로 시작하는 경로는 `--` 뒤에 쓰세요.
usage-see-help = 자세한 사용법은 --help로 보세요.
