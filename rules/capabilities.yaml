# What a tool can do is learned, with these words among the features. Two signals take part in the proposal of `allow`.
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
  saving: save+, write+, output, export+, store+, dump+, download+, destination

signals:
  reads:
    - name: the name has a verb for reading
      sentence: [$read_action]
      in: [name]
    - name: the description opens with a verb for reading
      sentence: [^$begin, 0, $read_action]
      in: [summary]
  # What the weights may not outweigh. A tool with this signal is never taken for one that only reads.
  may_act:
    - name: a parameter is named as a place to save to
      sentence: [$saving, 1, $path_parameter|to]
      in: [parameter_name]
    - name: a parameter's description says that a file is saved there
      sentence:
        - [$path_parameter|$local_file, 6, to|for|where|which, 4, save+|write+|export+|store+|dump+]
        - [save+|write+|dump+, 6, to|at|into, 3, $local_file|$path_parameter|disk]
      in: [parameter]
    - name: a parameter takes a program, or an address that data could be sent to
      sentence: [^$begin, 0, script|sql|statement|overwrite|url~|endpoint|webhook|recipient~, 0, $end]
      in: [parameter_name]
    - name: a parameter offers a choice that changes something
      sentence: [^$begin, 0, $destroy_action.base|create|update|write|insert|post|put|patch, 0, $end]
      in: [value]
    - name: the name offers a change beside the reading, as `get_or_create` does
      sentence: [and|or|then, 0, $write_action.base]
      in: [name]
    - name: the description goes on to say that it changes something
      sentence: [^also|it|tool, 1, $write_action.s]
      unless: [=negated_earlier]
      in: [description]
    - name: a verb that mostly reads has an object that it changes
      sentence:
        - [resolve+, 3, case~|issue~|ticket~|thread~|comment~|alert~|incident~|discussion~|conflict~|finding~]
        - [$begin, 0, check (in|out)|format (disk|drive|partition|volume|device)|return (order|item|book)]
      in: [name]
    - name: it reveals the environment, which holds credentials
      sentence: [env|printenv|environment variable~|env var~]
      in: [name, summary]
