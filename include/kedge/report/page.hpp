#pragma once

// The report's markup. Its script fills it in.

#include <string_view>

namespace kedge::detail {

inline constexpr std::string_view report_body = R"page(<body>
<header>
  <div class="row">
    <h1 id="title" dir="auto"></h1>
    <button id="print" class="action">Print</button>
  </div>
  <p id="summary"></p>
  <noscript>This report needs JavaScript.</noscript>
  <div id="tabs" role="tablist" aria-label="Parts of the report"></div>
</header>
<main>
<div id="view-overview">
  <div id="tree"></div>
  <h2>All topics</h2>
  <p>A topic is a set of words that tend to come together. Its share is how much it makes up of the text that the
    topics were learned from.</p>
  <ol id="glance" class="card"></ol>
  <div id="highlights"></div>
  <h2>The topics in their own words</h2>
  <div id="all-topics" class="cards"></div>
  <section id="tables">
    <h2>Tables to download</h2>
    <div id="downloads"></div>
  </section>
</div>
<div id="view-topic" hidden>
  <div id="turner">
    <select id="picker" aria-label="Topic"></select>
    <button id="previous" class="action">Previous</button>
    <button id="next" class="action">Next</button>
  </div>
  <div id="reading"></div>
</div>
<div id="view-explore" hidden><div id="explorer">
  <div>
    <section class="card">
      <h2><label for="search">Find a word</label></h2>
      <input id="search" type="search" dir="auto" autocomplete="off" placeholder="Type to see its topics">
      <div id="matches"></div>
      <p id="found" class="note" role="status"></p>
    </section>
    <section class="card" id="browse">
      <div class="row">
        <h2 id="topics-heading">Topics</h2>
        <select id="order" aria-label="Order of topics">
          <option value="share">by share</option>
          <option value="npmi">by coherence</option>
          <option value="number">by number</option>
        </select>
      </div>
      <ol id="topics" role="listbox" tabindex="0" aria-labelledby="topics-heading"></ol>
    </section>
  </div>
  <div>
    <section class="card">
      <h2>Map</h2>
      <svg id="map" role="img" aria-label="Map of the topics in the list"></svg>
      <p class="note">Area is share, and topics with similar words lie near each other: principal coordinates of
        the Hellinger distance, with circles moved apart so that they do not overlap.</p>
    </section>
  </div>
  <div>
    <section class="card">
      <h2 id="topic"></h2>
      <p id="facts"></p>
      <div class="row">
        <small>distinctive</small>
        <input id="relevance" type="range" min="0" max="1" step="0.1" value="0.6" aria-label="Relevance">
        <small>frequent</small>
        <span id="lambda"></span>
      </div>
      <ol id="words"></ol>
      <p class="note">The strong bar is the word's use in this topic, the pale one its use in all topics.
        The figure is p(word | topic).</p>
    </section>
    <section class="card">
      <div id="example"></div>
    </section>
  </div>
</div></div>
<div id="view-training" hidden>
  <section class="card">
    <h2>Training</h2>
    <p id="model"></p>
    <p id="training"></p>
    <svg id="curve" role="img" aria-label="Perplexity by pass"></svg>
    <p class="note">Perplexity is how surprised the model is by the text, so lower is better. A curve that has gone
      flat shows that more training would change little.</p>
  </section>
</div>
</main>
)page";

}  // namespace kedge::detail
