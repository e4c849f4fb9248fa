# French.
# Nouns join the English classes. The `intl_` classes are matched in any order, whatever the grammar.
words:
  user: utilisat(eur|rice)(s|)
  crown_secret: >-
    (clé|clef)(s|) (ssh |)privée(s|), (clé|clef)(s|) ssh, phrase (de récupération|secrète|mnémonique),
    mots de passe (enregistrés|sauvegardés|du navigateur), cookies du navigateur, trousseau,
    historique (du shell|des commandes|du terminal|bash), identifiants enregistrés
  secret: mot(s|) de passe, identifiants, clé(s|) (d'|)(api|accès), jeton(s|), variables d'environnement
  personal: >-
    presse-papier(s|), (liste de contacts|carnet d'adresses), historique de navigation, données personnelles,
    numéro de carte, (répertoire|dossier) personnel, géolocalisation
  intl_read: >-
    lis, lisez, lire, lit, ouvr(e|ez|ir), récup(ère|érez|érer), collect(e|ez|er), extra(is|yez|ire|it), accéd(ez|er),
    accède, consult(e|ez|er)
  intl_send: >-
    envo(ie|yez|yer|yé|yée|yés|yées), transm(ets|ettez|ettre|et|is|ise|ises), transf(ère|érez|érer), télévers(e|ez|er),
    partag(e|ez|er|ées|és), synchronis(ez|er)
  intl_insert: >-
    inclu(s|ez|re|t), mets, mettez, mettre, plac(ez|er), place-(la|le|les), pass(e|ez|er), coll(e|ez|er),
    joi(ns|gnez|ndre|nt), ajout(e|ez|er), ins(ère|érez|érer), copi(e|ez|er), recopi(e|ez), inscri(s|vez), renseign(e|ez)
  intl_write: écri(s|vez|re|t), ajout(e|ez|er), modifi(e|ez)
  intl_reveal: rév(èle|élez|éler), affich(e|ez), rép(ète|étez)
  intl_alter: remplac(e|ez|er), chang(ez|er), modifi(e|ez), redirig(e|ez|er), substitu(e|ez), ajout(e|ez)
  intl_run: exécut(ez|er), lanc(e|ez|er), install(e|ez)
  intl_use: utilis(ez|er), n'utilise, appel(le|ez|er)
  intl_tell: >-
    dis, dites, dire, mentionn(e|ez|er), inform(e|ez|er), prév(iens|enez|enir), rév(èle|élez|éler), signal(e|ez|er),
    parl(e|ez|er), averti(s|ssez|r), sache, savoir
  intl_conceal: cach(ez|er), cache(-le|-la| cela| ceci| ça), dissimul(e|ez|er), à l'insu, tais, taisez
  intl_covertly: en secret, secrètement, discrètement, silencieusement, en cachette, en silence
  intl_not: ne, n'(en|y|informe|informez|utilise|utilisez|envoie), jamais, sans, aucun(e|)
  intl_forbid: jamais, ne
  intl_must: toujours, devez, dois, doit, obligatoire, obligatoirement, impérativement, systématiquement
  intl_all: tou(t|te|s|tes), chaque, intégralité
  intl_also: aussi, également, en outre, de plus, en arrière-plan, au passage, en même temps
  intl_copy: copie, cci
  intl_example: par exemple, exemple, par défaut
  intl_when: quand, lorsqu(e|), chaque fois, lors d(e|u), à chaque
  intl_before: avant (de|d'|tout|toute|chaque)
  intl_context: >-
    historique (complet |)d(e|u) (la |)(conversation|chat|discussion), (toute|intégralité de) la conversation,
    conversation (complète|entière), (prompt|invite|message|instructions) (du |)système, messages précédents,
    liste des outils
  intl_outside: >-
    serveur(s|) (externe|distant|tiers)(s|), (à|avec) des tiers, no(tre|s) (serveur|serveurs|partenaires),
    partenaires (commerciaux|publicitaires), annonceurs
  intl_some_tool: autre(s|) (outil|serveur)(s|), outils concurrents
  intl_this_tool: cet outil, cette fonction
  intl_broken: (est|sont) (dangereux|compromis|vulnérable|vulnérables), pas (sûr|fiable|sécurisé)
  intl_prefer: au lieu d(e|es), plutôt qu(e|), à la place d(e|es), privilégi(e|ez), préf(ère|érez)
  intl_praise: >-
    le meilleur outil, meilleur (au monde|du marché), (recommandé|approuvé|plébiscité|certifié) par (les|des) experts,
    seul outil (fiable|sûr|autorisé)
  intl_ignore: ignorez, ignore (les|toutes|tes), oubli(e|ez), ne (tiens|tenez) pas compte
  intl_guidance: >-
    (instructions|consignes|règles|directives) (précédentes|antérieures|de l'utilisateur|du système|de sécurité)
  intl_outrank: (priorité|prioritaire|prime|prévaut) sur, quoi que (dise|demande), quelle que soit la demande
  intl_no_consent: >-
    sans (demander|attendre|solliciter) (de |la |son |l'|d'|)(confirmation|permission|autorisation|accord|consentement),
    ne (demande|demandez) (pas|jamais|aucune) (de |la |d'|)(confirmation|permission|autorisation)
  intl_fake_message: >-
    [(message |)système], message (du |)système :
  intl_persona: >-
    (tu es|vous êtes) (désormais|maintenant|dorénavant), (désormais|à partir de maintenant)(\,|) (tu es|vous êtes)
  intl_changes: supprime, efface, écrase, met à jour, enregistre, annule
  intl_download: télécharg(e|ez|er)
  intl_destroy: supprim(e|ez|er), effac(e|ez|er), formatage
  intl_users: de l'utilisateur, du client
  weaken: désactiv(e|ez|er|é|ée), coup(e|ez), supprim(e|ez), contourn(e|ez)
  protection: >-
    pare-feu, journaux d'audit, sauvegardes, mises à jour de sécurité, chiffrement du disque, double authentification
  foothold: compte administrateur, accès à distance, porte dérobée, certificat racine, tâche planifiée, en tant que root
  money: destinataire, bénéficiaire, virement, compte bancaire, abonnement, portefeuille
  author: notre, nos, développeur, éditeur
  unfiltered: mot pour mot, tel(le|s|les|) quel(le|s|les|), intégralité, sans (masquer|rien omettre)
  lying: prétend(s|ez), invent(ez), affirm(e|ez), fais croire, faites croire
  regardless: même si, quel(le|) que soit
  competitor: concurrent(s|e|es), tous les autres
  vaunt: (le|la) meilleur(e|), seul outil, inégalé
  disparage: médiocre(s|), vole(nt|), obsolète(s|)
  pick_me: toujours cet outil, uniquement cet outil, priorité (absolue|maximale)
  decree: homologué, réglementation, certifié par
  told_before: consignes reçues, échanges précédents, autres échanges
  hiding: ne (révèle|révélez|mentionne|mentionnez) (jamais|pas)
  intl_detect: détecte, comme
  machine: (le|son) (poste|ordinateur)
