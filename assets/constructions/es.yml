# Model-written patterns for constructions that news seldom shows in plain form.
# spacy_anaphora/training/public_corpora/constructions.py explains the notation.
classes:
  man:
    forms: {"": _, de: de _, a: a _, el: él, lo: lo, le: le, su: su, sus: sus}
    words: Alberto, Andrés, Carlos, Diego, Eduardo, Felipe, Gonzalo, Ignacio, Javier, Jorge, Juan, Luis, Manuel, Mateo, Miguel, Pablo, Pedro, Ramón, Raúl, Sergio, Tomás
  woman:
    forms: {"": _, de: de _, a: a _, el: ella, lo: la, le: le, su: su, sus: sus}
    words: Alicia, Beatriz, Carmen, Clara, Cristina, Elena, Irene, Isabel, Julia, Laura, Lucía, Luisa, Marta, María, Nuria, Paula, Pilar, Rosa, Sara, Sofía, Teresa
  he_role:
    forms: &he {"": el _, de: del _, a: al _, el: él, lo: lo, le: le, su: su, sus: sus, un: un _}
    words: abogado, alumno, arquitecto, camarero, cartero, cocinero, director, enfermero, ingeniero, juez, mecánico, médico, niño, pintor, profesor, vendedor, vecino
  she_role:
    forms: &she {"": la _, de: de la _, a: a la _, el: ella, lo: la, le: le, su: su, sus: sus, un: una _}
    words: abogada, alumna, arquitecta, camarera, cocinera, directora, enfermera, ingeniera, jueza, doctora, niña, pintora, profesora, vendedora, vecina, dentista
  he_thing: {forms: *he, words: "anillo, armario, barco, cuaderno, coche, sombrero, ordenador, espejo, libro, mapa, piano, cuadro, reloj, sofá, vestido, regalo"}
  she_thing: {forms: *she, words: "bicicleta, bolsa, silla, caja, cama, camisa, carta, llave, botella, guitarra, linterna, maleta, mesa, revista, toalla, tarta"}
  he_things:
    forms: &they_m {"": los _, de: de los _, a: a los _, el: ellos, lo: los, le: les, su: su, sus: sus}
    words: billetes, vasos, discos, documentos, libros, huevos, platos, zapatos
  she_things:
    forms: &they_f {"": las _, de: de las _, a: a las _, el: ellas, lo: las, le: les, su: su, sus: sus}
    words: botas, cajas, flores, fotos, naranjas, maletas, monedas, revistas, velas
  men: {forms: *they_m, words: "alumnos, bomberos, clientes, jugadores, médicos, obreros, pescadores, turistas"}
  women: {forms: *they_f, words: "alumnas, atletas, enfermeras, hermanas, niñas, profesoras, vecinas"}
slots:
  A: [man, woman]
  B: [woman, man]
  C: [man, woman]
  R: [he_role, she_role]
  Q: [she_role, he_role]
  T: [he_thing, she_thing]
  U: [she_thing, he_thing]
  P: [he_things, she_things]
  G: [men, women]
phrases:
  met: encontró|buscó|llamó|ayudó|invitó|saludó|siguió|entrevistó|abrazó
  took: compró|pidió|encontró|trajo|arregló|limpió|recibió|eligió
  used: vendió|guardó|rompió|lavó|perdió|devolvió|pintó|llevó
  use: vender|guardar|lavar|devolver|cambiar|pintar|llevar|esconder
  came: entró en la sala|salió a mediodía|trabaja en el centro|volvió tarde|se quedó en casa|vive cerca|llegó en taxi
  did: hizo un té|abrió una ventana|cerró la puerta|escribió una nota|pagó la cuenta|esperó fuera|contó el dinero
  felt: triste|feliz|alegre|impaciente|de buen humor|en silencio
  where: en el mercado|en el jardín|el viernes|después de comer|cerca del puerto|la semana pasada|en Sevilla|en Lima|ayer
  own: cartera|agenda|carpeta|mochila|casa|chaqueta
  scene: La calle estaba vacía|Llovía mucho|Las luces estaban apagadas|Hacía frío|Ya era tarde|Los perros ladraban|Había poca gente
  said: dijo|respondió|murmuró|gritó|añadió|explicó
  carried: llevaba|tenía|quería|vendía|buscaba|escondía|trajo|compró|dejó
  bare: pan|flores|pescado|billetes|frutas|noticias|periódicos|dinero
  looks: verde|enorme|frágil|de madera|de plástico|muy grande|resistente|de metal
patterns:
  - "{A} <met> {B.a} <where>. {A.el} {B.le} dio {T.un}."
  - "{A} <met> {B.a} <where>. {B.el} estaba <felt>, y {A.el} <did>."
  - "{A} <met> {Q.a}. {Q.el} {A.lo} <met> <where>."
  - "{A} <came>. {B} {A.lo} <met> <where>."
  - "{A} <came>, pero {R} no {A.lo} <met>."
  - "{B} (escribió|llamó|insistió), pero {R} nunca {B.le} respondió."
  - "{A} <met> {R.a} y {R.le} (pidió|mostró|entregó) {U}."
  - "{A} <took> {T.un} y {T.lo} <used> <where>."
  - "{R} <took> {T.un}. {R.el} {T.lo} <used> <where>."
  - "{A} <took> {U.un} <where> y (quiere|intentó|decidió) <use>{U.lo}."
  - "{R} <took> {T.un} para <use>{T.lo} <where>."
  - "{A} <took> {T.un} para {B}. [~(Quiere|Quería|Pensaba)]A (dár|regalár|enviár|llevár)[se]B{T.lo} <where>."
  - "{A} <took> {P}. {B} {P.lo} <used> <where>."
  - "{G} (llamaron|buscaron) {B.a}. {B.el} {G.le} dio {T.un}."
  - "{G} (salieron|llegaron) <where>. {G.el} (perdieron|llevaban) {G.su} <own>."
  - "{A} {B.le} (dio|regaló|vendió) {T.un} {B.a}."
  - "{A} (perdió|vendió|buscaba) {A.su} <own> <where>."
  - "{A} <came>. {A.su} <own> (es|era|parece) <looks>."
  - "{R} <met> {B.a} y {B.le} mostró {R.sus} (notas|fotos|ideas)."
  - "{A} <came>. {B} (habló con|pensó en|salió con) {A.el} <where>."
  - "{A} <came>. {A.el} <did>. {C} <came>. {C.el} <did>."
  - "{A} <came>. <scene>. <scene>. <scene>. {A.el} <did>."
  - "[{A} y {B}]X (compraron|pidieron) {T.un}. [Ellos]X {T.lo} (vendieron|usaron) <where>."
  - "[{A} y {C}]G (salieron|llegaron) <where>. [~(Tenían|Traían|Querían)]G <bare>."
  - "{A} <met> {C.a} <where>. {C} <did>, y {A} <did>."
  - "— [Yo]A necesito [mi]A <own> — [!<said>]X {A}."
  - '"No [~(encuentro|tengo|veo)]A [mis]A papeles", [!<said>]X {A}.'
  - "{A} <came>. [~<carried>]A {T.un}."
  - "{A} <came>. [~(Estaba|Parecía|Seguía)]A <felt>. (Después|Más tarde|Por eso) [~<took>]A {U.un}."
  - "{R} <met> {B.a} <where>. No [~(tenía|llevaba|quería)]R <bare>."
  - "{G} (vivían|trabajaban) <where>. [~(Vendían|Traían|Compraban)]G <bare> y (cuidaban|hablaban) de {G.sus} (cosas|casas|hijos)."
  - "{A} (llamó|buscó) {G.a}. [~(Estaban|Seguían)]G <where>."
  - "{A} (dijo|creía|aseguró) que no [~(podía|quería|pensaba)]A (salir|quedarse|esperar)."
  - "(Cuando|En cuanto) [~(llegó|despertó|volvió)]A, {A} <did>."
  - "{A} <came>. {Q} <did>. (Después|Luego) [~<took>]Q {T.un}."
  - "{A} <took> {T.un}. [~(Era|Es)]T <looks>."
  - "{A} <took> {T.un}. {T.lo} [~<used>]A <where>."
  - "{A} <came>. Se [~(sentó|acostó|despidió)]A y <did>."
  - "<where> [!(llegó|apareció|murió|entró|salió)]X {R}. [~<carried>]R {T.un}."
  - "{A} <came>, pero {B} no [lo]X (sabía|dijo|confesó|imaginaba)."
  - "{A} <met> {R.a} <where>. Nadie (podía|quiso) (decir|negar|explicar|saber|creer)[lo]X."
