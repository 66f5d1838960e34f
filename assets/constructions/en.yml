# Model-written patterns for constructions that the corpora seldom show in plain form.
# spacy_anaphora/training/public_corpora/constructions.py explains the notation.
classes:
  man:
    forms: &he {he: he, him: him, his: his, self: himself, owner: "_'s"}
    words: Adam, Ahmed, Arjun, Boris, Carlos, Chen Wei, David Okafor, Dmitri, Edward, Felix, Frank, George Hill, Hassan, Henry, Ivan, Jack, Jorge, Kenji, Kwame, Lars, Leo, Luca, Mark, Mohammed, Mr. Patel, Neil, Omar, Pablo, Peter Novak, Raj, Sean, Simon, Stefan, Tariq, Thomas, Tom, Walter, Yusuf
  woman:
    forms: &she {he: she, him: her, his: her, self: herself, owner: "_'s"}
    words: Aisha, Amara, Anna, Carmen, Chloe, Diana Moreau, Elena, Emily, Fatima, Grace, Hannah Kim, Helen, Ines, Jane, Keiko, Laura, Leila, Lucy, Mei, Mrs. Costa, Ms. Adams, Nadia, Nina, Olga, Paula, Priya, Rachel, Sara Lund, Sofia, Susan, Tanya, Vera, Wendy, Yasmin, Yuki, Zainab
  he_role:
    forms: *he
    words: &roles the architect, the cashier, the chef, the clerk, the coach, the dentist, the doctor, the driver, the editor, the electrician, the engineer, the farmer, the guard, the guide, the judge, the lawyer, the librarian, the manager, the mechanic, the nurse, the painter, the pharmacist, the plumber, the receptionist, the scientist, the secretary, the singer, the surgeon, the tailor, the vet
  she_role: {forms: *she, words: *roles}
  he_kin: {forms: *he, words: "brother, father, son, grandfather, husband, nephew, friend, neighbour, boss"}
  she_kin: {forms: *she, words: "sister, mother, daughter, grandmother, wife, niece, friend, neighbour, boss"}
  someone:
    forms: {he: they, him: them, his: their, self: themselves}
    words: a visitor, a student, a caller, someone, somebody, each applicant, each guest, every employee, every driver, any member, a user, a patient, the client, the tenant
  thing:
    forms: &it {he: it, him: it, his: its, self: itself}
    words: the bag, the bicycle, the box, the camera, the car, the chair, the clock, the coat, the laptop, the guitar, the lamp, the ladder, the map, the mirror, the radio, the suitcase, the tent, the umbrella, the vase, the watch, a basket, a blanket, a drill, a jacket, a piano, a rug, a table, a torch
  things:
    forms: &they {he: they, him: them, his: their, self: themselves}
    words: the books, the boots, the cups, the files, the flowers, the gloves, the letters, the photos, the plates, the tickets, the tools, some apples, some candles, two chairs, three boxes
  people:
    forms: *they
    words: the children, the farmers, the guests, the neighbours, the nurses, the players, the police, the students, the tourists, the twins, the workers, the crew, the couple
  body:
    forms: *it
    words: the airline, the bank, the bakery, the charity, the company, the council, the factory, the gallery, the hospital, the hotel, the library, the ministry, the school, the theatre, Siemens, Toyota, Oxfam
slots:
  A: [man, woman]
  B: [woman, man]
  C: [man, woman]
  R: [he_role, she_role]
  S: [he_role, she_role]
  K: [she_kin, he_kin]
  L: [he_kin, she_kin]
  N: [someone]
  T: [thing]
  U: [thing]
  P: [things]
  G: [people]
  O: [body]
phrases:
  met: met|visited|called|thanked|helped|invited|greeted|followed|interviewed
  took: bought|borrowed|found|ordered|brought|repaired|cleaned|packed|picked up
  used: sold|moved|broke|washed|lost|returned|kept|painted|wrapped|checked
  came: arrived early|came in|left at noon|went downstairs|turned up late|sat down|stopped by|got there first|stayed at home
  did: made some tea|opened a window|locked the gate|wrote a note|paid the bill|answered the phone|checked the list|waited outside|counted the money
  felt: tired|hungry|worried|pleased|busy|angry|ready|nervous
  where: at the market|in the garden|on Friday|after lunch|near the harbour|last week|in Leeds|at the office|yesterday
  own: keys|wallet|notes|plans|passport|job|seat|address|lunch
  scene: The street was empty|Rain fell on the yard|A bell rang|The lights were off|The air smelled of smoke|A bus went past|The floor creaked|Snow lay on the hills|The kitchen was warm|Music came from a shop|The shelves were full|A fan turned slowly
  said: said|replied|whispered|shouted|added|explained|answered
patterns:
  - "{A} <met> {B} <where>. {A.he} gave {B.him} {T}."
  - "{A} <met> {B} <where>. {B.he} was <felt>, so {A.he} <did>."
  - "{A} <met> {R} <where> and asked {R.him} about {T}."
  - "{B} <met> {R} <where>. {R.he} showed {B.him} {P}."
  - "{A} <took> {T} <where>. {A.he} <used> {T.him} the next day."
  - "{R} <took> {P} for {B}, but {B.he} never <used> {P.him}."
  - "{A} lost {A.his} <own>, and {R} found {A.him} (a room|a taxi|a doctor)."
  - "{A} <came>. {A.he} <did>. {C} <came>. {C.he} <did>."
  - "{R} <came>. {R.he} <did>. {S} <came>. {S.he} <did>."
  - "{R} <came>, and {R.he} <did>. Then {S} <came>. {S.he} was <felt>."
  - "{A} <came>. {A.he} was <felt>. Later, {R} <came> and took off {R.his} hat."
  - "{T} is (old|heavy|new). {T.he} needs a clean. {U} is (cheap|small|red). {U.he} (looks|seems) fine."
  - "{A} <came>. <scene>. <scene>. <scene>. {A.he} <did>."
  - "{R} <came>. <scene>. <scene>. <scene>. <scene>. <scene>. <scene>. {R.he} was <felt>."
  - "{A} <met> [{A.his} {K:}]K <where>. {K.he} was <felt>."
  - "[{A.owner} {L:}]L (hurt|blamed|introduced|enjoyed) {L.self} <where>."
  - "[The {L:} of {A}]L (hurt|blamed|introduced) {L.self}."
  - "{A} (thinks|heard|knows) that {C} (hurt|blamed|underrates) {C.self}."
  - "{A} (thinks|heard|knows) that {C} (hates|blamed|admires) {A.him}."
  - "(When|After|As|Although) {A.he} <came>, {A} <did>."
  - "(In|Despite|Because of) {A.his} (letter|speech|age), {A} (thanked|ignored) {G}."
  - "(Although|Because) {T.he} was (old|cheap|dirty), {A} <took> {T}."
  - "{N} (left|forgot|can change|should bring) {N.his} <own> <where>."
  - "{N} (called|wrote|complained) <where>. {N.he} (asked for a form|needed help|did not leave a name)."
  - "If {N} (is late|asks|disagrees), {N.he} should tell {R}."
  - "{O} (raised|cut|published|defended) {O.his} (prices|budget|rules|figures) <where>. {O.he} (employs|serves) many people."
  - "{O} (hired|praised|paid) {A} <where>. {A.he} thanked {O.him} for {O.his} support."
  - "{G} <took> {P}. {G.he} <used> {P.him} <where>."
  - "{G} <met> {A}. {A.he} gave {G.him} {P}."
  - "[{A} and {B}]X <took> {T}. [They]X <used> {T.him} <where>."
  - "[{A}, {C} and {B}]X <came>. [They]X had lost [their]X <own>."
  - "{A} and {B} <came>. {B.he} <did> while {A.he} <did>."
  - "{R} (retired|apologised|won a prize) <where>. The (news|decision|event) (pleased|shocked) {R.his} (family|colleagues)."
  - '"[I]A need [my]A <own>," {A} told {B}.'
  - '"[I]A have [your]B <own>," {A} (said to|told|whispered to) {B}.'
  - '“Can [you]B help [me]A?” {A} asked {B}.'
  - '{A} told {C}, "[You]C are wrong, and [I]A can prove that."'
  - '{A} (looked at|smiled at|waved to|phoned) {B} and <said>, “[You]B forgot [your]B <own>.”'
  - '{A} (walked up to|sat beside|stopped) {C}. "[I]A saw [you]C <where>," {A.he} <said>.'
  - '"{B}, [I]A think [you]B should rest," <said> {A}.'
  - "\"[I]A am <felt>,\" <said> {A}.\n\n\"[I]B can help [you]A,\" <said> {B}.\n\n\"Do [you]B have [my]A <own>?\""
  - '{A} <said>, "[I]A <met> {C} <where>. {C.he} was <felt>."'
  - "{A}: [I]A <took> {T} <where>.\n{B}: Did [you]A keep {T.him}? [I]B need one.\n{A}: [You]B can have {T.him}."
  - "{A}: How are [you]C?\n{C}: [I]C am <felt>. And [you]A?\n{A}: [I]A lost [my]A <own>.\n{C}: [I]C can lend [you]A some money."
  - "[I]X <took> {T} for [[my]X {K:}]K and {K.he} <used> {T.him}."
  - "{A} <met> {C} <where>. {C} <did>, and {A} <did>."
  - "[The National (Bread|Bridge|Banking) (Council|Commission)]X met <where>. [The NBC]X (has|wants) a new (head|office)."
  - "{A} (joined|left|sued) [the (Royal|Rural|Regional) (Music|Medical|Mining) (Trust|Tribunal)]X <where>. {G} (praised|blamed) [the RMT]X."
  - "[(Global|General|Green) (Paper|Power|Press) (Limited|League)]X (grew|shrank) <where>. (Analysts|Critics) say that [GPL]X needs money."
