### The gradebook and the pages of feedback.

judged-students =
    { $students ->
        [one] 1 student
       *[other] { $students } students
    }: { $counts }
judged-students-on-problems =
    { $students ->
        [one] 1 student
       *[other] { $students } students
    } × { $problems } problems: { $counts }
feedback-score = Score: { $score } of 100
note-latest = { $problem }: the latest of { $count } tries counts
note-best = { $problem }: the best of { $count } solutions counts
note-late = { $problem }: handed in late
note-not-judged = { $problem }: not judged: { $cause }
note-alike = { $problem }: same code as { $students }, but for comments and spacing
note-nothing = no source file was handed in
note-no-problem = not judged, since the path names no problem: { $files }
note-other-problem = for another problem: { $files }
note-unknown-language = in no known language: { $files }
note-unused = with no entry point: { $files }
note-unopened = { $file }: { $cause }
