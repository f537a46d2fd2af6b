### The gradebook and the pages of feedback.

judged-students = 학생 { $students }명: { $counts }
judged-students-on-problems = 학생 { $students }명 × 문제 { $problems }개: { $counts }
feedback-score = 점수: 100점 만점에 { $score }점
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
