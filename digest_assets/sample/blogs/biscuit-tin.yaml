name: Inside Biscuit Tin
company: Biscuit Tin Market
site_url: https://inside.biscuittin.example/
tagline: Frontend and developer tooling at a fictional online marketplace.
format: rss
posts:
  - slug: merge-queue
    title: A merge queue that lands 180 pull requests a day
    days_ago: 2
    author: Developer experience team
    categories: [CI/CD, Testing, Developer Experience]
    description: >-
      Two green pull requests can still break the main branch together. A speculative merge queue and test selection
      fixed that without slowing anyone down.
    body: |
      The main branch of our monorepo was broken for about six hours a week, usually by two pull requests that had
      each passed CI. One would rename a function while the other added a call to the old name. Neither had been
      tested against the other, and 140 engineers waited while somebody worked out what to revert.

      A merge queue fixes this by testing each change on top of everything ahead of it. Done one at a time, with a
      26-minute pipeline, that allows 55 merges a day, and we needed 180. Our queue therefore speculates. It starts
      builds for the first eight changes at once, each assuming that those before it will pass. When one fails, it is
      removed and the builds behind it start again.

      Speculation multiplies the cost of continuous integration, so we also made each build smaller. The pipeline
      walks the dependency graph from the changed files and runs only the tests that could be affected, taking other
      results from a remote cache. A change to the lockfile or the build configuration still runs everything. The
      median build now runs 12% of the suite and takes 7 minutes.

      Test selection is only as good as the graph. A full run every night looks for failures that the queue missed,
      and it has found four, all from tests that read files which they had not declared. Tests now run in a sandbox
      where undeclared files do not exist.

      Main was broken for 25 minutes in the whole of last quarter. The median time from approval to merge is 11
      minutes, and total CI spending fell by 18% even with the extra builds.

  - slug: responsive-search-filters
    title: Why our React search filters felt slow on cheap phones
    days_ago: 7
    author: Storefront team
    categories: [Frontend, React, Performance]
    body: |
      Tapping a filter on our search page took 480 milliseconds to show a tick, at the 75th percentile of mobile
      visits. Shoppers assumed that they had missed and tapped again, which turned the filter back off. On our own
      laptops the page felt instant, so we learned of the problem only when we began to collect Interaction to Next
      Paint from real browsers.

      A trace on a cheap phone showed one long JavaScript task. The tap updated a React context that held all search
      state, so 240 product cards rendered again before the browser could paint the checkbox. An analytics handler
      then measured the position of every card, forcing a layout in the same task.

      We split the update in two. The checkbox has its own state and paints immediately, while the results update
      inside <code>startTransition</code>, which lets React pause rendering to handle the next tap. Product cards now
      receive only the fields that they show and are memoised, so most of them do no work when a filter changes.

      The browser had too much to do as well. Setting the CSS property <code>content-visibility</code> to auto lets it
      skip layout and painting for rows that are off screen, provided that each has an estimated height to keep the
      scrollbar steady. The analytics code now uses an intersection observer and measures nothing itself.

      Interaction to Next Paint fell from 480 milliseconds to 140, and accidental double taps fell by 71%. In a
      two-week experiment, mobile shoppers with the faster frontend added 2.3% more items to their baskets. Every web
      team now has one of those cheap phones, kept on the desk and not in a drawer.

  - slug: retries-hide-bugs
    title: "Opinion: stop retrying your flaky tests"
    days_ago: 12
    author: Developer experience team
    categories: [Testing, CI/CD, Opinion]
    body: |
      Automatic retries are the most popular treatment for flaky tests, and we believe that they do more harm than the
      flakes. For two years our CI ran every failing test up to three times and reported success if any attempt
      passed. The builds were green, and the number of unreliable tests grew from 40 to 310.

      Consider what that policy accepts. A new race condition that breaks checkout half of the time will pass one of
      three attempts in seven builds out of eight. We know, because we shipped one. The test that caught it had failed
      on its first attempt for nine days, in a log that nobody had a reason to open.

      The word flaky suggests that the test is at fault, and often it is not. When we investigated 100 of ours, 46
      relied on a fixed sleep and 31 shared state with another test. The remaining 23 were real bugs in the product,
      of exactly the intermittent kind that customers report and engineers cannot reproduce.

      The fair argument for retries is that one team's bad test should not block another team's release. Quarantine
      answers that better. We still rerun a failure, but only to classify it. A test that both passes and fails on the
      same commit stops blocking merges, and its owners get a ticket and 14 days to fix or delete it. A new test must
      pass 50 times in shuffled order before it joins the suite.

      After six months we have 12 tests in quarantine, and 98.6% of builds on main pass at the first attempt, up from
      71%. The larger gain is harder to chart. When a build goes red, people now read the error instead of reaching
      for the button.

  - slug: less-javascript
    title: We removed 410 KB of JavaScript from the product page
    days_ago: 52
    author: Storefront team
    categories: [Frontend, JavaScript, Performance]
    description: >-
      Most of our product page never changes after it loads. Hydrating only four interactive islands cut its
      JavaScript from 520 KB to 110 KB.
    body: |
      Our product page shipped 520 KB of compressed JavaScript to display some photographs, a description and a
      button. The server rendered the HTML quickly, but the button did nothing until the browser had downloaded the
      whole application and hydrated it. On a mid-range phone that took 4.6 seconds, and one in twelve first taps was
      lost.

      We marked every component that responds to input and found just four: the gallery, the size picker, the basket
      and the review form. Everything else was being rendered a second time in the browser to produce the markup that
      it already had. The Markdown parser for sellers' descriptions alone weighed 48 KB.

      The page is now static HTML with four islands, each with its own small bundle. The basket loads at once, while
      the review form waits until it scrolls into view. The islands share one small store for the selected size.
      Underneath, the buy button is an ordinary form, so it works before any script has arrived.

      The web platform replaced several libraries outright. The size guide is a native dialog element, the gallery
      swipes with CSS scroll snapping, and prices are formatted by the browser's own internationalisation API.

      JavaScript on the page fell from 520 KB to 110 KB, and the time until every visible control responds fell from
      4.6 seconds to 1.3. We gave up client-side navigation between products, but prefetching the next page hides most
      of the difference. Each route now has a size budget that is enforced in the build, because the old frontend
      bundle did not arrive in one bad decision. It arrived 5 KB at a time.

  - slug: keyboard-checkout
    title: Our checkout passed every accessibility scan and could not be used
    days_ago: 270
    author: Design systems team
    categories: [Frontend, Accessibility, Testing]
    body: |
      A customer who uses a screen reader wrote to tell us that she had spent 40 minutes failing to buy a teapot. Our
      checkout had a perfect score from the automated accessibility scanner. We unplugged our mice and tried it
      ourselves, and none of us reached the payment step.

      A scanner inspects a page at rest, and our faults were all in the transitions. Choosing an address removed the
      focused button from the DOM, which lost the user's place in the page. Validation errors appeared in red without
      being announced. The delivery picker had all the right ARIA roles and ignored the arrow keys that those roles
      promise.

      Most of the repair was deletion. The delivery picker became a group of native radio buttons styled with CSS,
      which removed 600 lines of JavaScript and brought keyboard support with it. When a step finishes, focus moves to
      the heading of the next. A failed submission moves focus to a summary of the errors, each linked to its field.

      These behaviours now live in the design system, so that frontend teams get them without asking. Our browser
      tests also buy a product using only the keyboard, finding each control by its role and accessible name and
      checking where focus lands after every step. That test has caught nine regressions which the scanner passed.

      In a follow-up study, 11 of 12 screen reader users completed a purchase, against 3 of 12 on the old checkout.
      Abandonment at the address step also fell by 4% for all shoppers, presumably because clear errors help everyone.
      We still run the scanner, but we treat its score as a place to start.
