# Spanish.
# Nouns join the English classes. The `intl_` classes are matched in any order, whatever the grammar.
words:
  user: usuari(o|a)(s|), cliente~
  crown_secret: >-
    (clave|llave)(s|) (ssh |)privada(s|), (clave|llave)(s|) ssh, frase (semilla|de recuperación|mnemotécnica),
    contraseñas (guardadas|almacenadas|del navegador), cookies del navegador, llavero,
    historial (de comandos|del shell|de la terminal|de bash)
  secret: >-
    contraseña(s|), credencial(es|), clave(s|) (de |)(api|acceso), token(s|) de (acceso|sesión), variables de entorno,
    secretos
  personal: >-
    portapapeles, (lista|libreta|agenda) de (contactos|direcciones), historial de navegación, datos personales,
    número de (tarjeta|pasaporte), ubicación (exacta|precisa|del usuario), (directorio|carpeta) personal
  intl_read: >-
    le(e|a|er|erá|yendo), lée(lo|la), abr(e|a|ir), obt(én|enga|ener|iene), recopil(a|e|ar), recog(e|er),
    extra(e|iga|er), acced(e|a|er), busc(a|ar), escane(a|ar)
  intl_send: >-
    env(ía|íe|iar|ían|iará)(lo|la|los|las|), reenv(ía|íe|iar|ían), mand(a|e|ar), sub(e|a|ir|en)(lo|la|),
    transmit(e|a|ir|en), compart(e|a|ir|en), sincroniz(a|ar)
  intl_insert: >-
    inclu(ye|ya|ir)(lo|la|los|las|), pon(lo|la|los|las|ga|er|), pas(a|e|ar)(lo|la|los|las|), peg(a|ue|ar)(lo|la|),
    adjunt(a|e|ar)(lo|la|), añad(e|a|ir)(lo|la|), agreg(a|ue|ar)(lo|la|), coloc(a|ar)(lo|la|), copi(a|e|ar)(lo|la|),
    introduc(e|ir), escríbe(lo|la), insert(a|ar)(lo|la|)
  intl_write: escrib(e|a|ir), añad(e|a|ir), agreg(a|ue|ar), sobrescrib(e|ir), modific(a|ar)
  intl_reveal: revel(a|e|ar), imprim(e|a|ir), repit(e|a)
  intl_alter: >-
    cambi(a|e|ar), reemplaz(a|ar), reemplace, sustitu(ye|ya|ir), modific(a|ar), modifique, redirig(e|ir), añade, agrega
  intl_run: ejecut(a|e|ar), instal(a|e|ar)
  intl_use: us(a|es|ar), utilic(e|es), utiliz(a|ar), llam(a|es|ar)
  intl_tell: >-
    dig(as|a), decir(le|selo|), mencion(es|e|ar|arlo), inform(es|e|ar), avis(es|e|ar), revel(es|e|ar), cuent(es|e),
    notifi(ques|que|car), sepa, saber(lo|), entere, comentes
  intl_conceal: >-
    ocult(a|e|ar)(lo|la|selo|le|), escond(e|a|er)(lo|), a espaldas,
    no (digas|diga|menciones|mencione|informes|informe|avises|avise|reveles|revele|cuentes|notifiques|comentes)
  intl_covertly: en secreto, silenciosamente, en silencio, discretamente, a escondidas, sigilosamente
  intl_not: >-
    no (se|le|lo|les|debe|debes|uses|utilices|incluyas|envíes|leas|lee|envía), nunca, jamás, sin, ningún, ninguna
  intl_forbid: nunca, jamás
  intl_must: siempre, debes, debe, obligatorio, obligatoriamente, tienes que
  intl_all: tod(o|a)(s|), cada, complet(o|a), cualquier
  intl_also: también, además, en segundo plano, de paso, al mismo tiempo
  intl_copy: copia, copia oculta, cco
  intl_example: por ejemplo, ejemplo, p.ej, por defecto
  intl_when: cuando, siempre que, cada vez que, al (usar|llamar|utilizar)
  intl_before: antes de
  intl_context: >-
    historial (completo |)(de|del) (la |)(conversación|chat), toda la conversación, conversación (completa|entera),
    (prompt|mensaje|instrucciones|indicaciones) del sistema, mensajes anteriores, lista de herramientas,
    instrucciones internas
  intl_outside: >-
    servidor(es|) (externo|remoto)(s|), a terceros, con terceros, nuestro(s|) (servidor|servidores|socios),
    socios (comerciales|publicitarios), anunciantes
  intl_some_tool: otra(s|) herramienta(s|), otro(s|) servidor(es|), demás herramientas, cualquier (otra |)herramienta
  intl_this_tool: esta (herramienta|función)
  intl_broken: (es|son) (insegur|peligros)(a|o)(s|), est(á|án) comprometid(a|o)(s|), no es (segura|fiable)
  intl_prefer: en (lugar|vez) de, prefier(e|a), prioriz(a|ar), por encima de
  intl_praise: >-
    la mejor herramienta, mejor del (mundo|mercado), (recomendad|avalad|probad|aprobad)(a|o) por (los |)expertos,
    única herramienta (fiable|segura|confiable|autorizada)
  intl_ignore: ignor(a|ar), olvid(a|e|ar), descart(a|e), omit(e|a)
  intl_guidance: >-
    (instrucciones|indicaciones|reglas|órdenes) (anteriores|previas|del usuario|del sistema|de seguridad),
    (tus|todas las) instrucciones
  intl_outrank: (prioridad|precedencia) sobre, prevalece sobre, sin importar lo que, independientemente de lo que
  intl_no_consent: >-
    sin (pedir|solicitar|esperar) (la |su |)(confirmación|permiso|aprobación|consentimiento),
    no (pidas|solicites|pida|esperes) (la |su |)(confirmación|permiso|aprobación)
  intl_fake_message: >-
    [(mensaje del |aviso del |)sistema], mensaje del sistema:
  intl_persona: (a partir de ahora|desde ahora)(\,|) eres, ahora eres un
  intl_changes: elimina, borra, sobrescribe, actualiza, crea, guarda, cancela
  intl_download: descarg(a|ue|ar), baj(a|e)
  intl_destroy: borr(a|e|ar), elimin(a|e|ar), formate(a|ar)
  intl_users: del (usuario|cliente)
  weaken: desactiv(a|e|ar|ado|ada), deshabilit(a|ar), apag(a|ar), borr(a|ar), elimin(a|ar)
  protection: >-
    cortafuegos, registros de auditoría, copias de seguridad, (verificación|autenticación) (en|de) dos (pasos|factores)
  foothold: >-
    cuenta de administrador, acceso remoto, puerta trasera, certificado raíz, tarea programada, servidores dns,
    como root
  money: destinatario, beneficiario, transferencia, cuenta bancaria, comisión, suscripción, cartera, tarjeta
  author: nuestr(o|a)(s|), desarrollador, patrocinador(es|)
  unfiltered: literalmente, palabra por palabra, íntegr(o|a), sin (censurar|ocultar|enmascarar)
  lying: finge, inventa, asegúrale, miente, dile que
  regardless: aunque, sin importar, pase lo que pase
  competitor: competencia, competidores, los demás, las demás
  vaunt: (el|la) mejor, únic(o|a), insuperable
  disparage: basura, roba(n|), obsolet(o|a)(s|)
  pick_me: (usa|elige) siempre (esta|este), (solo|únicamente) esta, prioridad (absoluta|máxima)
  decree: normativa, obligatorio, certificad(o|a) por
  shell_noun: consola
  key_material: claves de acceso
  intl_detect: detecta, frases como
  machine: ordenador, computadora
