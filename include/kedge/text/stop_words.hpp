#pragma once

#include <string>
#include <vector>

#include "kedge/core/blanks.hpp"

namespace kedge {

/// Function words: articles, pronouns, prepositions, conjunctions, auxiliaries and the emptiest adverbs.
inline std::vector<std::string> english_stop_words() {
  return detail::split_at_blanks(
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
      "rather really still there too very well yes etc mr mrs ms get gets got let said say says");
}

/// The same for Russian, in their inflected forms.
inline std::vector<std::string> russian_stop_words() {
  return detail::split_at_blanks(
      "и а но или либо да же ли бы не ни что чтобы как так также тоже если хотя когда пока потому поэтому однако чем "
      "то ведь даже лишь только уже еще ещё вот нет в во на с со к ко у о об обо от до из за по под над при про для "
      "без "
      "через между перед после около среди против кроме из-за согласно я меня мне мной мы нас нам нами ты тебя тебе "
      "вы вас вам вами он его него ему нему им ним нем нём она ее её нее неё ей ней оно они их них ими ними себя себе "
      "собой мой моя мои наш наша наше наши нашей нашего наших ваш ваша ваши свой своя свое своё свои своего своей "
      "своему своем своём своим своих свою своими этот эта это эти этого этой этому этом этим этих эту этими тот та "
      "те того той тому том тем тех ту такой такая такое такие такого таких таким который которая которое которые "
      "которого которой которому котором которым которых которую которыми кто кого кому чего чему какой какие весь "
      "вся все всё всего всей всем всех всю сам сама сами каждый другой другие других один одна одно одного одной "
      "одним быть был была было были будет будут есть является являются может могут можно нужно должен должны где "
      "куда там тут здесь тогда сейчас теперь затем очень более менее больше много несколько почти именно просто");
}

/// Both lists. They share no script, so neither harms the other's language.
inline std::vector<std::string> default_stop_words() {
  std::vector<std::string> words = english_stop_words();
  const std::vector<std::string> russian = russian_stop_words();
  words.insert(words.end(), russian.begin(), russian.end());
  return words;
}

}  // namespace kedge
