### What keeps a program from being built or run, and what the system has refused.

## The system says these in English itself.

system-not-found = 그런 파일이나 폴더가 없습니다
system-not-allowed = 권한이 없습니다
system-is-a-folder = 파일이 아니라 폴더입니다
system-is-no-folder = 경로 중간에 폴더가 아닌 것이 있습니다
system-disk-is-full = 디스크에 남은 공간이 없습니다
system-read-only = 읽기 전용 디스크입니다
