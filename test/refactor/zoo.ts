import { Sandbox } from '../support/sandbox.ts';

const ZOO = `
Class { #name : 'Animal', #superclass : 'Object', #instVars : [ 'name', 'mood' ], #classVars : [ 'Census' ], #package : 'Zoo' }
Class { #name : 'Dog', #superclass : 'Animal', #instVars : [ 'tricks', 'keeper' ], #classInstVars : [ 'breed' ], #package : 'Zoo' }
Class { #name : 'Cat', #superclass : 'Animal', #instVars : [ 'tricks' ], #package : 'Zoo' }
Class { #name : 'Keeper', #superclass : 'Link', #instVars : [ 'wage' ], #package : 'Zoo' }
Animal class >> census [ ^ Census ]
Animal >> name [ ^ name ]
Animal >> paws [ ^ 4 ]
Animal >> unused [ ^ 1 ]
Animal >> feed: food hour: time [
	"Twice a day."
	^ food , ' at ' ,   time printString
]
Dog class >> breed [ ^ breed ]
Dog >> feed: food hour: time [ ^ (super feed: food hour: time) , '!' ]
Dog >> greet: visitor loudly: isLoud [
	| text |
	text := 'Wöof 🐕 ' , visitor.
	^ text , (self paws * 2) printString
]
Dog >> keeper [ ^ keeper ifNil: [ keeper := Keeper new ] ]
Dog >> upkeep [ ^ keeper wage * self paws ]
Dog >> bark [ ^ 'woof' ]
Keeper >> wage [ ^ wage ifNil: [ 10 ] ]
Keeper >> bark [ ^ 'sit' ]
Keeper >> work [
	| dog |
	dog := Dog new. "A good one"
	dog feed: 'meat' hour: 8; name.
	^ dog greet: 'you' loudly: wage isNil
]
Keeper >> lunch [ ^ Dog new feed: 'fish' hour: 12 ]
Keeper >> chorus [ ^ { Dog new bark. self bark. Keeper new bark } ]
Keeper >> pawsOfAll [ ^ { Dog new. Cat new } collect: #paws ]
`;

/** The example project with a package of animals beside it, committed. */
export async function zoo(image?: 'running') {
  const sandbox = await Sandbox.create({ image });
  const agent = await sandbox.agent();
  const { isError, text } = await agent.call('edit', {
    source: ZOO,
    replace: [
      {
        target: 'BaselineOfShop>>baseline:',
        old: "package: 'Shop-Core';",
        new: "package: 'Shop-Core';\n\t\t\tpackage: 'Zoo';",
      },
    ],
  });
  if (isError) throw new Error(text);
  sandbox.commit('Add the zoo');
  return { sandbox, agent };
}
