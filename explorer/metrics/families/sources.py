"""The texts whose definitions several families follow."""

TUTORIAL = "Werman and Pele, Distance Functions and Metric Learning, ECCV 2010 tutorial"
CHA = "Cha, Comprehensive Survey on Distance/Similarity Measures, 2007"
DEZA = "Deza and Deza, Encyclopedia of Distances, 2012"
