### The gradebook and the pages of feedback.

judged-students = 학생 { $students }명: { $counts }
judged-students-on-problems = 학생 { $students }명 × 문제 { $problems }개: { $counts }
students-found = 학생 { $students }명
students-by-pattern = { students-found }, 패턴 { $pattern } 기준
students-by-system = { students-found }, { $system }의 파일 이름 기준
students-by-roster = { students-found }, 명단의 이름과 학번 기준
students-by-top-level = { students-found }, 맨 위의 폴더나 파일마다 한 명
stray-of-nobody = { $file }: 명단에 맞는 사람이 없어 성적에 넣지 않았습니다
stray-in-doubt = { $file }: 누구의 것인지 확실하지 않아({ $students }) 성적에 넣지 않았습니다. 이름에 학번을 하나만 넣으세요
upload-new-column = 명단에 “{ $column }” 열이 없어 새로 만듭니다
upload-other-maximum = 명단의 만점은 { $stated }점인데 { $used }점 만점으로 적습니다. --out-of { $stated } 옵션을 주세요

score = 점수: 100점 만점에 { $score }점. 점수는 모두 통과한 테스트 묶음의 비율이며, { $groups }개 중 { $passed }개를 통과했습니다.
score-of-a-constant = 점수: 100점 만점에 0점. 점수는 모두 통과한 테스트 묶음의 비율입니다. { $groups }개 중 { $passed }개를 통과했지만, 늘 같은 답만 출력해도 통과하는 묶음이고, 답이 다른 테스트는 절반 넘게 틀렸습니다.
score-of-a-stress-failure = 점수: 100점 만점에 { $score }점. 테스트 묶음 { $groups }개 중 { $passed }개를 통과했지만, 추가 테스트에서 틀렸습니다.
score-of-nothing = 점수: 100점 만점에 0점. 이 문제의 풀이가 없습니다.
score-to-come = 아직 점수가 없습니다. 선생님이 먼저 확인해야 합니다.
feedback-total = 총점: 100점 만점에 { $total }점 (문제 { $problems }개의 평균)

note-placed = { $problem }: { $file }에는 이 문제의 이름이 없지만, 첫 테스트의 결과를 보고 이 문제로 채점했습니다
note-unplaced = 경로에 문제 이름이 없고 어느 문제의 첫 테스트도 통과하지 못해 채점하지 않은 파일: { $files }
note-several = { $problem }: 점수가 다른 풀이 { $count }개가 여러 사람의 것일 수 있습니다. --students '**/{"{"}student{"}"}.*'처럼 학생의 위치를 알려 주세요. 가장 좋은 풀이를 반영하려면 --students '{"{"}student{"}"}/'
note-stray = { $file } 파일이 이 학생의 것일 수 있습니다
note-latest = { $problem }: { $count }번 제출한 것 중 마지막 것을 반영했습니다
note-best = { $problem }: 풀이 { $count }개 중 가장 좋은 것을 반영했습니다
note-late = { $problem }: 늦게 제출했습니다
note-not-judged = { $problem }: 채점하지 못했습니다: { $cause }
note-alike = { $problem }: 주석과 공백을 빼면 코드가 같은 학생: { $students }
note-nothing = 제출한 소스 파일이 없습니다
note-no-problem = 경로에 문제 번호가 없어 채점하지 않은 파일: { $files }
note-other-problem = 다른 문제의 파일: { $files }
note-unknown-language = 지원하는 언어가 아닌 파일: { $files }
note-unused = 시작점(main)이 없는 파일: { $files }
note-unopened = 열지 못한 파일: { $file } ({ $cause })

## Patterns, rosters and outputs.

pattern-lacks-student = 패턴 `{ $pattern }`에는 '*/{"{student}"}.*'처럼 {"{student}"} 또는 {"{id}"}가 있어야 합니다
pattern-unknown-part = 패턴 `{ $pattern }`: 중괄호는 {"{student}"}, {"{id}"}, {"{try}"}만 쓸 수 있습니다
pattern-repeated-part = 패턴 `{ $pattern }`: {"{student}"}, {"{id}"}, {"{try}"}는 한 번씩만 쓸 수 있습니다
pattern-matches-nothing = 패턴 `{ $pattern }`에 맞는 소스 파일이 없습니다. `{ $path }`처럼 지정한 폴더 아래의 경로 전체와 맞아야 합니다. 폴더를 통째로 고르려면 /로 끝내세요
roster-lacks-headings = 명단 { $path }: 어느 열이 무엇인지 알 수 없습니다. 열 맨 위에 `이름` 또는 `학번`을 적으세요
roster-is-empty = 명단 { $path }: 학생이 한 명도 없습니다
upload-needs-roster = 업로드할 표를 만들려면 --roster가 필요합니다
upload-column-identifies = `{ $column }` 열은 학생이 누구인지 나타내는 열입니다. --column에 다른 이름을 주세요
upload-column-in-doubt = `{ $column }`에 맞는 열이 여럿입니다(`{ $first }`, `{ $second }`). --column에 하나뿐인 열 제목을 주세요
upload-needs-heading = 열 제목을 주세요
upload-needs-number = 0보다 큰 수를 주세요
gradebook-unknown-format = 성적표 { $path }: 이름이 .xlsx, .csv, .tsv 중 하나로 끝나야 합니다

## The pages.

feedback-unopened = { $file } 파일을 열지 못했습니다. 이유는 선생님께 전달되었습니다
class-heading-to-settle = 확인할 것
class-heading-students = 학생
class-heading-commonest-mistakes = 많이 한 실수
class-column-student = 학생
class-column-total = 총점
class-column-students = 인원
class-column-problem = 문제
class-column-mistake = 실수
