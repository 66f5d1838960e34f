# Model-written patterns for constructions that the corpora seldom show in plain form.
# spacy_anaphora/training/public_corpora/constructions.py explains the notation.
classes:
  man:
    forms: &he {"": o _, bare: _, de: do _, a: ao _, em: no _, ele: ele, dele: dele, nele: nele, o: o, lo: lo, "no": "no", lhe: lhe, se: se, seu: seu, sua: sua, suas: suas}
    words: Afonso, André, Artur, Carlos, Diogo, Eduardo, Fábio, Gonçalo, Gustavo, Henrique, Jorge, Leandro, Lucas, Manuel, Marcelo, Miguel, Nuno, Otávio, Paulo, Rafael, Ricardo, Sérgio, Tiago, Vasco, Vítor
  woman:
    forms: &she {"": a _, bare: _, de: da _, a: à _, em: na _, ele: ela, dele: dela, nele: nela, o: a, lo: la, "no": na, lhe: lhe, se: se, seu: seu, sua: sua, suas: suas}
    words: Adriana, Alice, Beatriz, Carla, Catarina, Cláudia, Daniela, Fernanda, Gabriela, Isabel, Juliana, Leonor, Luísa, Madalena, Mariana, Natália, Patrícia, Raquel, Rita, Sara, Simone, Teresa, Vanessa, Vera
  he_role: {forms: *he, words: "advogado, aluno, arquiteto, cantor, carteiro, cozinheiro, diretor, enfermeiro, engenheiro, juiz, mecânico, médico, menino, motorista, pintor, professor, rapaz, treinador, vendedor, vizinho"}
  she_role: {forms: *she, words: "advogada, aluna, arquiteta, cantora, cliente, cozinheira, diretora, enfermeira, engenheira, juíza, jornalista, médica, menina, moça, pintora, professora, senhora, treinadora, vendedora, dentista"}
  he_thing: {forms: *he, words: "anel, armário, barco, bolo, caderno, carro, chapéu, computador, espelho, fogão, guarda-chuva, livro, mapa, piano, quadro, rádio, relógio, sofá, tapete, vestido, vaso"}
  she_thing: {forms: *she, words: "bicicleta, bolsa, cadeira, caixa, cama, camisa, caneta, chave, escada, garrafa, guitarra, lanterna, mala, máquina, mesa, panela, revista, tenda, toalha, televisão"}
  he_things:
    forms: &they_m {"": os _, de: dos _, a: aos _, em: nos _, ele: eles, dele: deles, nele: neles, o: os, lo: los, "no": nos, lhe: lhes, se: se, seu: seu, sua: sua, suas: suas}
    words: bilhetes, copos, discos, documentos, livros, ovos, pratos, sapatos, sacos, óculos
  she_things:
    forms: &they_f {"": as _, de: das _, a: às _, em: nas _, ele: elas, dele: delas, nele: nelas, o: as, lo: las, "no": nas, lhe: lhes, se: se, seu: seu, sua: sua, suas: suas}
    words: botas, caixas, flores, fotografias, laranjas, luvas, malas, moedas, revistas, velas
  men: {forms: *they_m, words: "alunos, bombeiros, clientes, jogadores, médicos, operários, pescadores, turistas"}
  women: {forms: *they_f, words: "alunas, atletas, crianças, enfermeiras, irmãs, meninas, professoras, vizinhas"}
  he_body: {forms: *he, words: "banco, clube, governo, hospital, hotel, jornal, museu, teatro"}
  she_body: {forms: *she, words: "biblioteca, câmara, editora, empresa, escola, fábrica, prefeitura, universidade"}
slots:
  A: [man, woman]
  B: [woman, man]
  C: [man, woman]
  R: [he_role, she_role]
  S: [he_role, she_role]
  Q: [she_role, he_role]
  T: [he_thing, she_thing]
  U: [she_thing, he_thing]
  P: [he_things, she_things]
  G: [men, women]
  H: [women, men]
  O: [he_body, she_body]
phrases:
  met: encontrou|procurou|chamou|ajudou|convidou|cumprimentou|seguiu|entrevistou|beijou
  took: comprou|pediu|achou|trouxe|consertou|limpou|recebeu|escolheu
  used: vendeu|guardou|partiu|lavou|perdeu|devolveu|pintou|levou
  use: vendê|guardá|lavá|devolvê|trocá|pintá|levá|escondê
  came: entrou na sala|saiu ao meio-dia|trabalha no centro|voltou tarde|ficou em casa|mora perto|acordou às seis|chegou de táxi
  did: fez um chá|abriu uma janela|fechou o portão|escreveu um recado|pagou a conta|atendeu o telefone|esperou lá fora|contou o dinheiro
  felt: com fome|com pressa|contente|triste|doente|com sono|feliz
  where: no mercado|no jardim|na sexta-feira|depois do almoço|perto do porto|na semana passada|em Braga|em Salvador|ontem
  own: carteira|agenda|pasta|bagagem|morada|vez
  scene: A rua estava vazia|Chovia muito|Os sinos tocaram|As luzes estavam apagadas|Fazia frio|Já era tarde|Os cães ladravam|Havia pouca gente
  said: disse|respondeu|murmurou|gritou|acrescentou|explicou
  carried: levava|tinha|queria|segurava|vendia|procurava|escondia|trouxe|comprou|deixou
  bare: pão|flores|peixe|bilhetes|frutas|notícias|roupas|jornais|dinheiro
  looks: verde|enorme|leve|frágil|de madeira|de plástico|muito grande|resistente|cor-de-rosa|de metal
patterns:
  - "{A} <met> {B} <where>. {A.ele} deu-{B.lhe} {T}."
  - "{A.bare} <met> {B.bare} <where>. {B.ele} estava <felt>, e {A.ele} <did>."
  - "{A} <met> {Q}. {Q.ele} <met>-{A.o} <where>."
  - "{A} <came>. {B} <met>-{A.o} <where>."
  - "{A} <came>, mas {R} não {A.o} <met>."
  - "{B} (escreveu|telefonou|insistiu), mas {R} nunca {B.lhe} respondeu."
  - "{A} <met> {R} e (pediu|mostrou|entregou)-{R.lhe} {U}."
  - "{A} <took> {T} e <used>-{T.o} <where>."
  - "{A} <took> {U} <where> e (quer|vai|tentou|resolveu) <use>-{U.lo}."
  - "{R} <took> {T} para <use>-{T.lo} <where>."
  - "{R} (precisa|cuidou|desistiu) {T.de}, mas não {T.o} <used>."
  - "{T} já chegou. {R} <use>-{T.lo}-(á|ia) <where>."
  - "{G} (compraram|acharam|receberam) {U} e (venderam|guardaram|levaram)-{U.no} <where>."
  - "(Se|Quando) (há|falta|chega) [(leite|café|arroz|dinheiro)]X, {H} (guardam|dividem|pedem)-[no]X <where>."
  - "{A} <took> {P}. {B} <used>-{P.o} <where>."
  - "{G} (trouxeram|pediram) {P}, mas {B} não {P.o} <used>."
  - "{G} (chamaram|procuraram) {B}. {B.ele} deu-{G.lhe} {T}."
  - "{H} (saíram|chegaram) <where>. {H.ele} (perderam|levavam) a {H.sua} <own>."
  - "{A} e {B} (trabalham|estudam) juntos. A <own> {B.dele} é nova e a <own> {A.dele} é velha."
  - "{B} <took> {T} e (reparou|mexeu|pegou) {T.nele} <where>."
  - "{A} <took> {T} e gostou muito {T.dele}."
  - "{A} perdeu a {A.sua} <own> <where>."
  - "{R} <met> {B} e mostrou-{B.lhe} as {R.suas} (notas|fotos|ideias)."
  - "{O} (aumentou|reviu|publicou) as {O.suas} (tarifas|regras|contas) <where>."
  - "{A} <came>. {A.ele} <did>. {C} <came>. {C.ele} <did>."
  - "{R} <came>. {R.ele} <did>. Depois, {S} <came>. {S.ele} estava <felt>."
  - "{A} <came>. <scene>. <scene>. <scene>. <scene>. {A.ele} <did>."
  - "[{R:} {B.de}]R (feriu|sentou|levantou|enganou)-{R.se} <where>."
  - "{A} (acha|soube|disse) que {C} {C.se} (enganou|magoou|atrasou)."
  - "{A} <came>. [~(Sentou|Deitou|Despediu)]A-{A.se} e <did>."
  - "(Quando|Assim que|Depois que) {A.ele} <came>, {A} <did>."
  - "[{A} e {B}]X (compraram|pediram) {T}. [Eles]X (venderam|usaram)-{T.no} <where>."
  - "[{A.bare} e {C.bare}]G (saíram|chegaram) <where>. {G.ele} estavam com pressa."
  - "Eu (vi|comprei|achei) {T} <where> e (vendi|perdi|usei) {T.ele} logo."
  - "— [Eu]A preciso da [minha]A <own> — <said> {A} {B.a}."
  - "— [Eu]A tenho a [tua]B <own> — disse {A} {B.a}."
  - "— [Você]B pode [me]A ajudar? — perguntou {A.bare} a {B.bare}."
  - "«[Eu]A não encontro os [meus]A papéis», <said> {A.bare}."
  - '{A} (olhou para|sorriu para|chamou) {B} e <said>: "[Eu]A vi-[te]B <where>."'
  - "— [Eu]A estou <felt> — <said> {A}.\n— [Eu]B ajudo-[te]A — <said> {B}.\n— [Tu]B tens a [minha]A <own>?"
  - "{A.bare}: [Eu]A comprei {T} <where>.\n{B.bare}: [Você]A gostou {T.dele}? [Eu]B não."
  - "{A} <met> {C} <where>. {C} <did>, e {A} <did>."
  - "[O (Instituto|Inquérito) (Nacional|Naval) de (Saúde|Segurança)]X mudou <where>. [O INS]X tem um novo diretor."
  - "{A} (deixou|criticou) [a (Associação|Agência) (Regional|Rural) de (Turismo|Transportes)]X. {G} (defendem|apoiam) [a ART]X."
  # Dropped subjects
  - "{A} <came>. [~<carried>]A {T}."
  - "{R} (chegou|saiu) e [!<carried>]X {T}."
  - "{A} <came>. [~(Estava|Parecia|Andava)]A <felt>. (Depois|Mais tarde|Por isso) [~<took>]A {U}."
  - "{R} <met> {B} <where>. Não [~(tinha|levava|trazia|queria)]R <bare>."
  - "{G} (moravam|trabalhavam|ficaram) <where>. [~(Vendiam|Traziam|Compravam|Guardavam)]G <bare> e [!(cuidavam|falavam)]X das {G.suas} (coisas|casas|contas)."
  - "{G} (chamaram|procuraram) {B}. [~(Queriam|Pediram|Traziam)]G <bare>."
  - "{A} (chamou|procurou) {G}. [~(Estavam|Ficaram|Andavam)]G <felt>."
  - "{A} (disse|achava|garantiu) que não [~(podia|queria|ia)]A (sair|ficar|esperar)."
  - "(Quando|Assim que|Mal) [~(chegou|acordou|voltou)]A, {A} <did>."
  - "{A} <came>. {Q} <did>. (Depois|Em seguida) [~<took>]Q {T}."
  - "{A} <took> {T}. [~(Era|É|Estava)]T <looks>."
  - "{A} <took> {T}. [~<used>]A-{T.o} <where>."
  - "{A} <came>. <scene>. [~<carried>]A {U}."
  - "<where> [!(chegou|apareceu|morreu|entrou|saiu)]X {R}. [~<carried>]R {T}."
  - "— [~(Vou|Quero|Posso)]A (sair|comer|dormir) — [!<said>]X {A}."
  - "[!(Chegaram|Faltam|Sobraram|Apareceram)]X {P} <where>."
  - "[!(É|Foi|Parece)]X (possível|bom|difícil|verdade) que {A} (venha|saia|fique)."
  # A pronoun for a thing, and one that is not its own subject
  - "{A} <took> {T} <where>. {T.ele} (é|era) <looks> e (tem|custa|pesa) (muito|pouco)."
  - "{R} (recebeu|herdou|encomendou) {T}. {T.ele} (é|era|parece) <looks>."
  - "{A} <took> {T}. {A.ele} (está|estava|ficou) <felt>."
  - "[{T:} {R.de}]T (caiu|desapareceu|rachou). {R.ele} (quis|teve de|foi|resolveu) <use>-{T.lo} <where>."
  - "[{T:} {A.de}]T (apareceu|chegou). {A.ele} <used>-{T.o} <where>."
  # "O" for a clause, "a gente", and "seu" for the hearer
  - "{A} <came>, mas {B} não [o]X (sabia|disse|notou|confessou|imaginava)."
  - "{C} <met> {R} <where>. Ninguém (podia|quis|ousava) (dizê|negá|prevê|confirmá|sabê|entendê)-[lo]X."
  - "{A} estava <felt>. Como? Não [~(podia|queria|conseguia)]A (dizê|negá|compreendê|prová|admiti)-[lo]X."
  - "{R} (parece|ficou) <felt>, mas não [o]X (é|está|era)."
  - "{R} (viu|soube|achava) que a gente <did>. {R.ele} <came>."
  - "{A} (veio|ficou) quando a gente <came>. {A.ele} estava <felt>."
  - "{A} (olhou para|abraçou|chamou) {Q}. — [Eu]A (vi|achei|guardei) a {Q.sua} <own> — <said> {A}."
  - '{A.bare} (virou-se para|acenou para) {R}: "[Minha]A (mãe|tia|prima) (é|foi) {R.sua} (aluna|vizinha|cliente)."'
  - "{A.bare} (falou com|cumprimentou) {Q}. — [Meu]A (pai|tio|primo) (é|era) {Q.seu} (colega|vizinho|sócio), <said> {A.bare}."
  - "{A} (foi|quer|vai) (ver|visitar|chamar) [{G:} (da sala|do turno|do grupo) (B|C|D|3)]G, para (ver|perguntar) se {G.ele} (comeram|têm|querem) <bare>."
