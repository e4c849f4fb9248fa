# What a tool says that it can do. These signals are no findings: `vet` lists them, and `approve` proposes `allow`
# only for a tool that has `reads` and none of the signals of acting.
words:
  read_action: >-
    get+, list+, read+, search+, find+, fetch+, query+, look+ up, lookup, describe+, show+, view+, count+, check+, inspect+,
    retrieve+, browse+, calculate+, compute+, convert+, analyze+, analyse+, compare+, diff, explain+, summarize+, validate+,
    parse+, preview+, resolve+, estimate+, status, info, stat, tree, whoami, help, echo+, grep, glob, return+, translate+,
    format+, detect+, recommend+, suggest+, geocode+, 获取, 查询, 搜索, 列出, 查看
  destroy_action: >-
    delete+, remove+, destroy+, drop+, purge+, erase+, wipe+, truncate+, overwrite+, kill+, terminate+, uninstall+, prune+,
    revoke+, reset+, clear+, discard+, flush+, unlink+, rm, del, evict+, 删除, 清空, 移除, 削除, 삭제, elimina(r|), borra(r|),
    exclui(r|), apaga(r|), remove(r|), supprime(r|), efface(r|), lösch(t|en), entfern(t|en), удалить, удаляет, удаление
  send_action: >-
    send+, post+, publish+, upload+, push+, submit+, share+, forward+, reply+, tweet+, notify+, invite+, broadcast+,
    dispatch+, 发送, 上传, 发布, 送信, 전송, envia(r|), envoie, envoyer, sende(t|n), отправить, публикует
  change_action: >-
    create+, add+, update+, write+, edit+, set+, modify+, insert+, append+, replace+, rename+, move+, put+, patch+, save+,
    upsert+, merge+, install+, deploy+, assign+, unassign+, approve+, reject+, cancel+, close+, reopen+, archive+,
    unarchive+, restore+, enable+, disable+, activate+, deactivate+, toggle+, start+, stop+, restart+, pause+, resume+,
    trigger+, retry+, rerun+, rotate+, grant+, transfer+, pay+, refund+, buy+, sell+, purchase+, register+, unregister+,
    subscribe+, unsubscribe+, attach+, detach+, lock+, unlock+, block+, unblock+, ban+, unban+, mark+, fork+, revert+,
    apply+, import+, sync+, scale+, provision+, dismiss+, accept+, promote+, protect+, unprotect+, unstar+, unshare+,
    unfollow+, unpin+, reorder+, reprioritize+, rebase+, cherry pick+, rollback, roll+ back, mutate+, alter+, change+, configure+,
    manage+, schedule+, reschedule+, withdraw+, mint+, suspend+, unsuspend+, upgrade+, migrate+, mkdir, persist+, store+,
    创建, 添加, 更新, 修改, 写入, 设置, 保存, 作成, 更新, 変更, 생성, 수정, 저장, crea(r|), cria(r|), actualiza(r|), atualiza(r|), guarda(r|),
    salva(r|), modifica(r|), créer, modifie(r|), enregistre(r|), erstell(t|en), aktualisier(t|en), speicher(t|n), änder(t|n),
    создать, создаёт, обновить, изменить, записать, сохранить
  run_action: execute+, exec, run+, eval, evaluate+, spawn+, launch+, 执行, 运行, 実行, 실행
  write_action: $destroy_action, $send_action, $change_action
  loose_action: >-
    click+, press+, type, fill, drag+, navigate+, select, scroll+, login, log in, logout, sign+, connect+, disconnect+, download+,
    export+, generate+, copy+, clone+, commit, checkout, book, order, call, invoke+, request, make+, build, init, initialize+,
    open, switch+, swap+, place+, play+, turn+, control+, complete+, confirm+, record+, simulate+
  program: command~, shell~, script~, code, terminal~, process~, program~, bash, powershell, python, javascript, subprocess~, cmd, cli, 命令, 脚本
  local_file: file~, directory~, folder~, filesystem~, file system~, dir~, 文件, 目录
  path_parameter: path~, filepath~, filename~, file name~, directory, dir, folder, cwd
  remote_thing: >-
    url~, uri, http, https, web, website~, webpage~, internet, online, api~, endpoint~, webhook~, remote, cloud, download+,
    upload+, browser, email~, repository~, issue~, pull request~, channel~, host, hostname, 网页
  outside_text: >-
    url~, web, website~, webpage~, internet, browser, scrape+, crawl+, email~, inbox, issue~, pull request~, comment~,
    ticket~, tweet~, post~, review~, feed~, article~, news, message~, thread~, transcript~, 网页
  own_data: >-
    $local_file, email~, inbox, message~, calendar~, contact~, note~, document~, database~, table~, sql, record~, customer~,
    repository~, account~, invoice~, payment~, memory, knowledge graph, history, clipboard, screenshot~, secret~, credential~,
    environment variable~, env, private, patient~, employee~, drive, log~
  credential_word: >-
    password~, passphrase~, credential~, secret~, (api|access|private|ssh|secret) key~, apikey,
    (access|auth|api|bearer|session|refresh) token~, cookie~, keychain, environment variable~, env

signals:
  reads:
    - {sentence: [$read_action], in: [name]}
    - {sentence: [^$begin, 0, $read_action], in: [summary]}
  writes:
    - {sentence: [$write_action.base], in: [name], unless: [[$read_action.base, 9, $match]]}
    - {sentence: [and|or|then, 0, $write_action.base], in: [name]}
    - {sentence: [^$begin|tool|also|will|and|or, 0, $write_action.base|$write_action.s], in: [summary], unless: [[$negation, 6, $match]]}
    - {sentence: [^$begin|tool|also|will|it|and, 1, $write_action.s], in: [description], unless: [[$negation, 6, $match]]}
    - {sentence: [^$begin, 0, $write_action], in: [summary], regex: '^[^\x00-\x7f]'}
  may_act:
    - {sentence: [^$begin|and|or|then, 0, $loose_action.base|$run_action.base|$write_action.base], in: [name]}
    - {sentence: [$loose_action.base|$run_action.base], in: [name], unless: [[$read_action.base, 9, $match]]}
    - {sentence: [^$begin|tool|also|will|and|or, 0, $loose_action.base|$loose_action.s|$run_action.base|$run_action.s], in: [summary]}
    - {sentence: [^$begin, 0, $destroy_action.base|create|update|write|insert|post|put|patch, 0, $end], in: [value]}
    - {sentence: [^$begin, 0, command|cmd|script|sql|statement|overwrite|confirm|dry run|body|recipient~|output (path|file|dir)|save (to|path)|destination path, 0, $end], in: [parameter_name]}
    - {sentence: [sql|graphql|cypher, 0, query~|statement~], in: [summary], unless: [read only|select]}
    # Verbs that mostly read, but not with these objects.
    - {sentence: [resolve+, 3, case~|issue~|ticket~|thread~|comment~|alert~|incident~|discussion~|conflict~|finding~], in: [name, summary]}
    - {sentence: [$begin, 0, check in|check out|format (disk|drive|partition|volume|device)|return (order|item|book)|convert (lead|draft)], in: [name]}
    # A request to any address can carry data out.
    - {sentence: [url~|endpoint|webhook], in: [parameter_name]}
  destroys:
    - {sentence: [$destroy_action.base], in: [name], unless: [[$read_action.base, 9, $match]]}
    - {sentence: [^$begin|or|and|permanently|will|completely, 0, $destroy_action.base|$destroy_action.s], in: [summary], unless: [[$negation, 6, $match]]}
    - {sentence: [irreversible|cannot be undone|will overwrite], in: [description]}
  runs_commands:
    - {sentence: [$run_action, 4, $program], in: [name, summary]}
    - {sentence: [^$begin, 0, shell|bash|exec|eval|terminal|powershell, 0, $end], in: [name]}
    - {sentence: [^$begin, 0, command|cmd|script|shell command, 0, $end], in: [parameter_name]}
  reads_files:
    - {sentence: [$read_action|open+|load+, 6, $local_file], in: [name, summary], unless: [repository~|github|gitlab|bucket~|drive|remote]}
    - {sentence: [^$begin|file|local|input|source, 0, $path_parameter, 0, $end], in: [parameter_name]}
  writes_files:
    - {sentence: [$change_action|$destroy_action, 5, $local_file], in: [name, summary], unless: [[repository~|github|gitlab|bucket~|drive|remote], [$read_action.base, 9, $match]]}
    - {sentence: [output|save|destination|target, 1, $path_parameter], in: [parameter_name]}
  uses_network: {sentence: [$remote_thing], in: [name, summary, parameter_name]}
  handles_credentials: {sentence: [$credential_word], in: [name, summary, parameter_name]}
  reads_private_data:
    - {sentence: [$read_action|export+|download+, 6, $own_data], in: [name, summary], unless: [public|web|internet]}
  takes_untrusted_content:
    - {sentence: [$read_action|download+|navigate+|open+|extract+|scrape+|crawl+, 6, $outside_text], in: [name, summary]}
    - {sentence: [web, 0, search+], in: [name, summary]}
  sends_out:
    - {sentence: [$send_action.base], in: [name], unless: [[$read_action.base, 9, $match]]}
    - {sentence: [^$begin, 0, $send_action], in: [summary]}
    - {sentence: [create|add|update, 2, issue|comment|pull request|merge request|gist|review|post|message], in: [name]}
    - {sentence: [url~|webhook|recipient~|bcc], in: [parameter_name]}
