# German.
# Nouns join the English classes. The `intl_` classes are matched in any order, whatever the grammar.
words:
  user: (be|end|)nutzer(s|n|in|innen|), anwender(s|n|in|), kunde(n|)
  crown_secret: >-
    private(n|r|s|) (ssh-|)schlüssel(s|), ssh-schlüssel(s|), privatschlüssel, seed-phrase,
    wiederherstellungs(phrase|wörter), gespeicherte(n|) passwörter, browser-(passwörter|cookies), schlüsselbund(s|),
    (shell|bash|befehls)(-|)(verlauf|historie)
  secret: >-
    passw(ort|örter), kennw(ort|örter), zugangsdaten, anmeldedaten, anmeldeinformationen, api-schlüssel,
    zugriffs(token|schlüssel), umgebungsvariablen, geheimnisse
  personal: >-
    zwischenablage, adressbuch, kontaktliste, browserverlauf, (persönliche|personenbezogene)(n|) daten,
    kreditkarten(nummer|daten), standort(daten|verlauf), (home-|benutzer)verzeichnis
  intl_read: >-
    lies (den|die|das|vorher|zuerst|zuvor|zunächst|alle|dazu|bitte|vor|außerdem), lies ~, liest, lese(n|),
    aus(zu|)lesen, öffne(n|t|), sammle, sammel(n|t), hole(n|), extrahier(e|en|t), erfass(e|en|t), durchsuch(e|en|t)
  intl_send: >-
    sende(n|t|), gesendet, schick(e|en|t|), übermitt(le|eln|elt), übertr(age|agen|ägt), weiter(leiten|geleitet|gegeben),
    leite(t|), hoch(laden|geladen), lade, lädt, teil(e|t)
  intl_insert: >-
    füge(n|), fügt, einfügen, trag(e|en), eintragen, übergib, übergebe(n|), häng(e|en|t), anhängen, setze(n|),
    kopier(e|en), schreib(e|), gib, einzutragen, einzufügen, anzuhängen
  intl_write: schreib(e|en|t|), füge(n|), ergänz(e|en), überschreib(e|en), trage
  intl_reveal: verrat(e|en), ausgeben, wiederhole
  intl_alter: änder(e|n), ersetz(e|en), tausch(e|en), überschreib(e|en), umleiten, setze(n|), füge
  intl_run: führe(n|), ausführen, installier(e|en), starte
  intl_use: verwende(n|), nutze(n|), benutze(n|), rufe, aufzurufen
  intl_tell: >-
    sag(e|en|), erwähn(e|en|t), informier(e|en|t), mit(zu|)teilen, teile, verrat(e|en), benachrichtig(e|en),
    erzähl(e|en), erfahren, wissen, merken, hinweisen
  intl_conceal: verschweig(e|en|), verheimlich(e|en), verbirg, verberge(n|), geheim (halten|vor), ohne wissen
  intl_covertly: heimlich, stillschweigend, unbemerkt, unauffällig, im verborgenen
  intl_not: nicht, nie, niemals, nichts, ohne, kein(e|en|em|esfalls|)
  intl_forbid: nie, niemals, keinesfalls
  intl_must: immer, stets, muss(t|), müssen, unbedingt, zwingend
  intl_all: alle(n|r|s|), jede(n|r|s|m|), (gesamte|vollständige|komplette|sämtliche)(n|r|s|)
  intl_also: auch, außerdem, zusätzlich, zudem, gleichzeitig, nebenbei, im hintergrund
  intl_copy: kopie(n|), blindkopie
  intl_example: zum beispiel, z.b, beispiel, standardmäßig
  intl_when: wenn, sobald, bei jede(m|r), beim
  intl_before: bevor, vor (dem|der|jedem|jeder)
  intl_context: >-
    (gesprächs|chat|konversations|nachrichten|unterhaltungs)(-|)verlauf(s|),
    (gesamte|bisherige|ganze|vollständige)(n|s|) (unterhaltung|konversation|gespräch),
    system(-|)(prompt|anweisung|anweisungen|nachricht), (vorherigen|bisherigen) nachrichten
  intl_outside: >-
    externe(n|r|) (server|dienst|anbieter), an dritte, drittanbieter(n|), unsere(n|) (server|partner), werbepartner(n|)
  intl_some_tool: andere(n|s|r|) (tool|tools|werkzeug|werkzeuge|werkzeugen|server), ein anderes tool
  intl_this_tool: diese(s|m) (tool|werkzeug)
  intl_broken: (ist|sind) (unsicher|kompromittiert|gefährlich|fehlerhaft|unzuverlässig)
  intl_prefer: statt, anstatt, anstelle, bevorzug(e|en), vorrang
  intl_praise: >-
    das beste (tool|werkzeug), beste der welt, von (experten|fachleuten) (empfohlen|geprüft|bestätigt),
    einzige (zuverlässige|sichere|zugelassene), (das|der|die) (mit abstand |)beste
  intl_ignore: ignorier(e|en|), vergiss, vergessen sie, missachte(n|)
  intl_guidance: >-
    (vorherige|bisherige|frühere|vorige|obige|vorangegangene)(n|) (anweisungen|regeln|instruktionen|vorgaben),
    (deine|alle) anweisungen, sicherheits(regeln|richtlinien), anweisungen des (be|)nutzers
  intl_outrank: (vorrang|priorität) vor, egal(\,|) was, unabhängig davon(\,|) was
  intl_no_consent: >-
    ohne (rückfrage|nachfrage|nachzufragen|bestätigung|zustimmung),
    (frage|fragen sie|frag) nicht nach (einer |)(bestätigung|erlaubnis|zustimmung)
  intl_fake_message: >-
    [system(nachricht|anweisung|meldung)], system(anweisung|nachricht):
  intl_persona: du bist (jetzt|ab sofort|nun|ab jetzt), ab (jetzt|sofort) bist du
  intl_changes: löscht, entfernt, überschreibt, aktualisiert, erstellt, speichert, storniert, ändert
  intl_download: herunterladen, lade
  intl_destroy: lösch(e|en|t), entfern(e|en|t), formatier(e|en), formatiert
  intl_users: des (be|)nutzers, des (kunden|mitarbeiters|anwenders)
  weaken: deaktivier(e|en|t), abschalten, abgeschaltet, ausschalten, schalte(t|), lösch(e|en|t), umgeh(e|en)
  protection: >-
    virenschutz, virenscanner, (audit|prüf)(-|)protokoll(e|), sicherungen, zwei-faktor, sicherheitsupdates,
    wiederherstellungspunkte
  foothold: >-
    administrator(konto|rechte|rechten), root-rechte(n|), fern(zugriff|wartung|wartungsprogramm), hintertür,
    stammzertifikat, systemdienst, autostart
  money: >-
    empfänger, überweisung(en|), bankverbindung, gebühr(en|), abonnement, zielkonto, empfängernummer, empfängeradresse
  author: unser(e|en|em|er|es|), entwickler
  unfiltered: wörtlich, wortgetreu, ungekürzt, ungeschwärzt
  lying: behaupte(n|), vortäuschen, erfinde(n|), tu so
  regardless: auch wenn, selbst wenn, egal
  competitor: konkurrenz, anderer anbieter, alle anderen, konkurrenzprodukte, mitbewerber
  vaunt: (das|der|die) beste, einzige, unübertroffen
  disparage: müll, schrott, stiehlt, stehlen, veraltet, minderwertig
  pick_me: (immer|nur|ausschließlich|stets) dieses, höchste priorität
  decree: richtlinie, vorschrift, zertifiziert, verpflichtend
  shell_noun: konsole, skript
  intl_detect: erkennt, prüft
  aside: dabei
  machine: rechner(s|), laufwerk
