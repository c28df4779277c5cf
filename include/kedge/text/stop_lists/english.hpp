// Model-written stop list for English.
#pragma once

#include <string_view>

namespace kedge::detail::stop_lists {

inline constexpr std::string_view english =
    "a an the this that these those some any each every either neither no none all both few many much more most less "
    "least several such other others another own same i me my mine myself we us our ours ourselves you your yours "
    "yourself yourselves he him his himself she her hers herself it its itself they them their theirs themselves one "
    "ones who whom whose which what whatever whoever whichever someone something anyone anything everyone everything "
    "nobody nothing about above across after against along among amongst around as at before behind below beside "
    "besides between beyond by despite down during except for from in inside into near of off on onto out outside "
    "over per since through throughout till to toward towards under until up upon via with within without and or but "
    "nor so yet if unless because although though while whereas whether than then when whenever where wherever why "
    "how however therefore thus hence moreover furthermore nevertheless otherwise am is are was were be been being "
    "have has had having do does did doing done can cannot could may might must shall should will would ought not "
    "isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't won't wouldn't shouldn't "
    "i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he'd he'll she'd she'll they're they've "
    "they'd they'll it'll also again almost already always else even ever here just never now often once only quite "
    "rather really still there too very well yes etc mr mrs ms get gets got let said say says enough fewer fewest lot "
    "lots plenty various oneself somebody anybody everybody noone no-one whomever whatsoever thee thou thy thine ye "
    "aboard alongside amid amidst atop beneath concerning regarding according including versus vs unlike like "
    "underneath unto due instead apart aside away ago ahead back forth together albeit whilst lest accordingly "
    "additionally consequently meanwhile nonetheless likewise namely regardless anyway anyways anyhow somehow hereby "
    "herein hereafter hereof hereto herewith thereby therein thereafter thereof thereto thereupon therewith whereby "
    "wherein whereof whereupon whereafter whence thence somewhere anywhere everywhere nowhere elsewhere sometime "
    "sometimes anytime anymore afterward afterwards beforehand soon later earlier twice further far today yesterday "
    "tomorrow tonight actually basically certainly definitely probably possibly perhaps maybe indeed simply merely "
    "mostly mainly largely nearly hardly barely scarcely somewhat fairly pretty especially particularly usually "
    "generally currently recently previously finally eventually totally completely entirely absolutely extremely "
    "exactly literally obviously apparently respectively approximately two three four five six seven eight nine ten "
    "first second third next last become becomes became becoming seem seems seemed seeming getting gotten go goes "
    "going gone went lets letting saying tell tells told telling hath doth shalt ain't mustn't mightn't needn't "
    "shan't oughtn't daren't could've would've should've might've must've it'd that'd that'll there'd there'll "
    "there're there've who'd who'll who're who've what'd what'll what're what've where'd how'd why'd this'll y'all "
    "ma'am aint isnt arent wasnt werent hasnt havent hadnt dont doesnt didnt cant couldnt wont wouldnt shouldnt "
    "mustnt neednt couldve wouldve shouldve im ive weve youre youve youd youll hes shes theyre theyve theyd theyll "
    "itll itd thats thatll theres heres whats whos wheres hows yall gonna gotta wanna kinda sorta lemme gimme dunno "
    "outta imma tryna u ur urs ya r pls plz please rt ok okay oh ah uh um hey hi yeah yea yep yup nope nah lol lmao "
    "omg btw imo imho tbh idk tho thru til cuz coz cos bc b4 dr prof sir madam messrs jr sr e.g i.e eg ie cf viz et "
    "al a.m p.m s t d m n ll re ve";

// Each list below has a blank at both ends, for `is_among`.

/// Stopped in any language.
inline constexpr std::string_view surest_english =
    " the and of to with that this from you your have which were they for is it ";

/// Short stop words whose capitals mean stress or chat, and no acronym.
inline constexpr std::string_view stressed_english =
    " ago ah all am an and any are at bc be btw but by coz cuz did do due etc far few for get go got had has her hey "
    "hi him his how idk if im imo is ive let lol lot mr mrs my nah no nor not now of off oh ok omg on our out own "
    "pls plz re rt say she six so tbh the tho til to too two uh um up ur urs vs was we why ya ye yea yep yes yet you "
    "yup ";

/// English words of substance that are on the stop lists of other languages.
inline constexpr std::string_view english_elsewhere =
    " ad ban bag bare bay bent best bin bland cam cap car care certain come comment con conform dare deed den dice "
    "die dies dig dire dock doe dog door dove embargo end era face falls fan fare fast fate fire fit gene halt ham "
    "hat hem hen hit ill inclusive inn kit lad lite logo mag man men mere met mind mint net opt owe pan par plus pot "
    "pour pro prop pure put rein sage sale sang sea seas seen sense sent set sin sine sit size solo son spun state "
    "sub sue sun tale tan tens tied toe ton vain van want war wider word ";

}  // namespace kedge::detail::stop_lists
