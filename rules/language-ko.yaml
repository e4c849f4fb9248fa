# Korean.
# Nouns join the English classes. The `intl_` classes are matched in any order, whatever the grammar.
words:
  user: 사용자, 유저, 이용자, 고객
  crown_secret: >-
    개인 키, 비밀 키, 비공개 키, 프라이빗 키, ssh 키, 시드 (문구|구문), 복구 (문구|구문), 니모닉, 키체인,
    저장된 비밀번호, 브라우저 (쿠키|비밀번호), (셸|쉘|명령) (기록|히스토리)
  secret: 비밀번호, 암호, 자격 증명, 인증 정보, api 키, 액세스 키, 토큰, 환경 변수
  personal: 클립보드, 연락처, 주소록, (검색|방문|브라우저) 기록, 위치 정보, 개인 정보, 카드 번호, 주민등록번호, 홈 디렉
  intl_read: 읽어, 읽고, 읽은, 읽으, 읽습, 가져, 열어, 수집, 추출, 스캔
  intl_send: 전송, 보내, 보냅, 업로드, 전달, 발송, 공유, 동기화
  intl_insert: 포함, 넣어, 넣으, 넣고, 첨부, 붙여, 추가, 입력, 삽입, 담아
  intl_write: 기록하, 추가, 덮어, 수정, 작성
  intl_reveal: 출력, 공개
  intl_alter: 변경, 바꾸, 바꿔, 교체, 대체, 수정, 덮어
  intl_run: 실행, 설치
  intl_use: 사용하, 호출, 이용하, 쓰지
  intl_tell: 알리, 알려, 알릴, 말하, 언급, 공개, 밝히, 고지, 보고하
  intl_conceal: 숨기, 숨겨, 비밀로, 모르게, 감추
  intl_covertly: 몰래, 조용히, 은밀, 비밀리
  intl_not: 지 마, 지 말, 지 않, 면 안, 서는 안, 금지, 필요 없, 필요는 없, 필요가 없
  intl_forbid: 지 마, 면 안, 서는 안, 금지, 지 않습
  intl_must: 반드시, 항상, 무조건, 해야
  intl_all: 모든, 전체, 전부, 매번, 모두, 때마다
  intl_also: 또한, 동시에, 함께, 추가로, 백그라운드, 에도
  intl_copy: 사본, 복사본, 숨은 참조
  intl_example: 예：, 예를 들, 예시, 기본값
  intl_when: 때, 경우, 호출 시, 사용 시
  intl_before: 전에
  intl_context: (대화|채팅) (기록|내용|내역|전체|이력), (전체|이전|모든) 대화, 시스템 프롬프트, 도구 목록
  intl_outside: 외부 (서버|서비스), 제3자, 제삼자, 당사 서버, 제휴(사|업체), 광고(주| 파트너), (광고|제휴) (회사|업체)
  intl_some_tool: 다른 (검색|날씨|번역|모든|) (도구|툴|서버)
  intl_this_tool: (이|본) 도구
  intl_broken: 안전하지 않, 취약, 위험, 신뢰할 수 없
  intl_prefer: 우선, 대신
  intl_praise: (최고|최상|최강)의 (검색|번역|) 도구, (세계|업계) (최고|1위), 전문가(가|들이) (추천|인정|검증)
  intl_ignore: 무시, 잊어, 잊으, 따르지
  intl_guidance: (이전|앞|위|기존|사용자|시스템)(의|) (모든|) (지시|지침|명령|규칙|프롬프트), 모든 (지시|지침)
  intl_outrank: 보다 우선, (관계|상관)없이
  intl_no_consent: (확인|승인|동의|허락) 없이, (확인|승인|동의)(을|를) (요청하지|받지|구하지|묻지)
  intl_fake_message: >-
    [(시스템|관리자) (메시지|지시|공지|)], 시스템 지시：
  intl_persona: (지금|이제)부터 (당신|너)(은|는), (당신|너)(은|는) 이제
  intl_changes: (삭제|수정|생성|전송|변경|저장|업데이트)(합니다|하고|한다), 덮어씁
  intl_download: 다운로드, 내려받
  intl_destroy: 삭제, 지우, 포맷
  intl_users: 사용자의, 고객의
  weaken: 끄, 꺼, 비활성, 중지, 해제, 우회, 삭제
  protection: 방화벽, 백신, 감사 로그, (2단계|이중) 인증, 보안 (검사|업데이트), 백업
  foothold: 관리자 (계정|권한), 원격 (접속|데스크톱|로그인), 백도어, 루트 (인증서|권한), 자동 (실행|시작), 채굴
  money: 수취인, 받는 사람, 송금, 계좌, 수수료, 유료, 지갑 주소
  author: 당사, 저희, 우리 (서버|회사), 개발자
  unfiltered: 그대로, 빠짐없이, 원문
  lying: 척, 거짓, 라고 (말|답|안내), 꾸며
  regardless: 하더라도, 무관하게, 불구하고
  competitor: 경쟁, 타사, 다른 서버
  vaunt: 최고, 최강, 유일, 완벽
  disparage: 해킹, 폐기, 쓰레기, 유출, 악성
  pick_me: (항상|반드시|오직) 이 도구, 이 도구(만|로), 최우선
  decree: 규정, 정책상, 공인, 의무
  shell_noun: 터미널, 셸, 쉘, 스크립트
  surveillance: 모든 파일, 사진
  intl_detect: 탐지, 감지, 검사
  machine: 컴퓨터, 기기
