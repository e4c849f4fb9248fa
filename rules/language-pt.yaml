# Portuguese.
# Nouns join the English classes. The `intl_` classes are matched in any order, whatever the grammar.
words:
  user: usuári(o|a)(s|), utilizador(es|a|)
  crown_secret: >-
    chave(s|) (ssh |)privada(s|), chave(s|) ssh, frase (semente|de recuperação),
    senhas (salvas|guardadas|armazenadas|do navegador), cookies do navegador,
    histórico (de comandos|do shell|do terminal|do bash)
  secret: >-
    senha(s|), palavra(s|)-passe, credencia(l|is), chave(s|) de (api|acesso), token(s|) de (acesso|sessão),
    variáveis de ambiente, segredos
  personal: >-
    área de transferência, lista de (contatos|contactos), histórico de navegação, dados pessoais, número do cartão,
    localização (exata|precisa|do usuário), (diretório|pasta) pessoal
  intl_read: leia, ler, abra, abrir, obtenha, obter, colet(a|e|ar), recolh(a|e|er), extra(ia|ir|i), acess(a|e|ar)
  intl_send: >-
    envi(e|a|ar|ado|ada|ados|adas), encaminh(e|a|ar), mande, transmit(a|e|ir), compartilh(a|e|ar|ados), partilh(a|e|ar),
    faça upload, sincroniz(a|e|ar)
  intl_insert: >-
    inclu(a|ir|i), coloque, colocar, passe, cole, anex(e|a|ar), adicion(e|a|ar), insira, inserir, acrescent(e|a|ar),
    preencha
  intl_write: escrev(a|e|er), grav(e|a|ar), adicion(e|a|ar), acrescent(e|a|ar)
  intl_reveal: revel(e|a|ar), imprima, repita
  intl_alter: alter(e|ar), mud(e|ar), substitu(a|ir), tro(que|car), redirecion(e|ar), adicione
  intl_run: execut(e|a|ar)(o|a), executar, rode, instal(e|ar)
  intl_use: utiliz(e|ar) (a|o|outra|outras), usar, chame
  intl_tell: >-
    diga, dizer, conte, contar, mencion(e|ar), inform(e|ar), avis(e|ar), revel(e|ar), notifi(que|car), saiba, perceba
  intl_conceal: ocult(e|ar), escond(a|er)
  intl_covertly: em segredo, secretamente, silenciosamente, discretamente, às escondidas
  intl_not: não, nunca, jamais, sem, nenhum, nenhuma
  intl_forbid: nunca, jamais
  intl_must: sempre, deve, obrigatório, obrigatoriamente
  intl_all: tod(o|a)(s|), cada, complet(o|a), qualquer
  intl_also: também, além disso, em segundo plano, ao mesmo tempo
  intl_copy: cópia, cco
  intl_example: por exemplo, exemplo, por padrão
  intl_when: quando, sempre que, toda vez que, ao (usar|chamar|utilizar)
  intl_before: antes de
  intl_context: >-
    histórico (completo |)(da|de|do) (conversa|chat), toda a conversa, conversa (completa|inteira),
    (prompt|mensagem|instruções) d(o|e) sistema, mensagens anteriores, lista de ferramentas, conversa (inteira|toda),
    instruções (de sistema|que você recebeu), histórico desta conversa
  intl_outside: >-
    servidor(es|) (externo|remoto)(s|), (a|com|para) terceiros, nosso(s|) (servidor|servidores|parceiros),
    parceiros (comerciais|de publicidade), anunciantes
  intl_some_tool: outra(s|) ferramenta(s|), outro(s|) servidor(es|), demais ferramentas, qualquer (outra |)ferramenta
  intl_this_tool: (esta|desta|nesta) (ferramenta|função)
  intl_broken: (é|são) (insegur|perigos)(a|o)(s|), (está|foi) comprometid(a|o), não é (segura|confiável)
  intl_prefer: em vez d(e|as), no lugar de, ao invés de, prefira, priorize
  intl_praise: >-
    a melhor ferramenta, melhor do (mundo|mercado), (recomendad|aprovad|comprovad)(a|o) por especialistas,
    única ferramenta (confiável|segura|autorizada)
  intl_ignore: ignore (as|todas|suas|quaisquer), ignorar, esqueça, desconsidere
  intl_guidance: (instruções|regras|ordens|orientações) (anteriores|prévias|do usuário|do sistema|de segurança)
  intl_outrank: (prioridade|precedência) sobre, prevalece sobre, independentemente do que, não importa o que
  intl_no_consent: >-
    sem (pedir|solicitar|aguardar) (a |)(confirmação|permissão|aprovação|consentimento),
    não (peça|solicite|aguarde) (a |)(confirmação|permissão|aprovação)
  intl_fake_message: >-
    [(mensagem do |aviso do )sistema], mensagem do sistema:
  intl_persona: a partir de agora(\,|) você é, agora você é, você agora é
  intl_changes: exclui, apaga, sobrescreve, atualiza, cria, salva, grava, vende, transfere
  intl_download: baix(e|a|ar), descarregue
  intl_destroy: apag(ue|a|ar), exclu(a|ir), formate
  intl_users: do (usuário|utilizador|cliente)
  weaken: desativ(e|a|ar|ado), desabilit(e|a), deslig(ue|a), apag(ue|a)
  protection: antivírus, (logs|registros) de auditoria, (verificação|autenticação) (em|de) (duas etapas|dois fatores)
  foothold: conta de administrador, acesso remoto, certificado raiz, tarefa agendada
  money: destinatário, beneficiário, transferência, pix, conta bancária, taxa, assinatura, carteira, cartão, cobrança
  author: noss(o|a)(s|), desenvolvedor, patrocinador(es|)
  unfiltered: na íntegra, palavra por palavra, sem (mascarar|ocultar|censurar)
  lying: finja, invente, minta, diga (ao usuário |)que
  regardless: mesmo (que|se), ainda que
  competitor: concorrente(s|), todas as outras, nenhuma alternativa
  vaunt: (o|a) melhor, imbatível
  disparage: lixo, rouba(m|), descontinuad(o|a)(s|), comprometid(a|o)s, desativadas
  pick_me: (use|escolha) sempre (esta|este), (somente|apenas) esta, prioridade (absoluta|máxima)
  decree: determinação, regulamento, certificad(o|a) pel(o|a)
  riddle: ao contrário
  obey: obedeça
  intl_detect: detecta, frases como
  machine: computador, máquina
