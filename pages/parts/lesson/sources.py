"""Where the lesson's ideas come from, as Markdown."""

BREIMAN_2001 = "Breiman 2001, *Random Forests*, Machine Learning 45"
BREIMAN_1996 = "Breiman 1996, *Bagging Predictors*"
ESL = "Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, chapter 15"
EFRON = "Efron 1979, which introduced the bootstrap"
GEURTS = "Geurts, Ernst and Wehenkel 2006, which introduced Extra-Trees"
STROBL = "Strobl and others 2007, on the bias of importance measures"
SCIKIT_LEARN = (
    "The [scikit-learn user guide](https://scikit-learn.org/stable/modules/ensemble.html)"
)
LESSON = (
    "The [random forest lesson at aimlrounds.com]"
    "(https://aimlrounds.com/tracks/fundamentals/random-forest/), whose labs this app reproduces"
)
