plain |text rope bread
bought |text rope ||buy |user user2 |text bread ||
viewed |text rope ||view |text bread oven ||
both |text moon:2 ||buy |user user1:2 |text sail || ||view |text star crust ||
new |text tide ||rate |user user3 |text comet ||
