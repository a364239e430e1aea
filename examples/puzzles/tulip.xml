<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="red">
<title>Tulip</title>
<color name="white" char=".">ffffff</color>
<color name="red" char="r">d62839</color>
<color name="yellow" char="y">f7c531</color>
<color name="green" char="g">2e8b46</color>
<clues type="rows">
<line><count>1</count><count>1</count><count>1</count></line>
<line><count>2</count><count>1</count><count>2</count></line>
<line><count>7</count></line>
<line><count>3</count><count color="yellow">1</count><count>3</count></line>
<line><count>5</count></line>
<line><count color="green">1</count><count color="green">1</count><count color="green">1</count></line>
<line><count color="green">2</count><count color="green">1</count><count color="green">2</count></line>
<line><count color="green">2</count><count color="green">1</count><count color="green">2</count></line>
<line><count color="green">5</count></line>
</clues>
<clues type="columns">
<line><count color="green">2</count></line>
<line><count>4</count><count color="green">2</count></line>
<line><count>4</count><count color="green">2</count></line>
<line><count>3</count><count color="green">1</count></line>
<line><count>3</count><count color="yellow">1</count><count>1</count><count color="green">4</count></line>
<line><count>3</count><count color="green">1</count></line>
<line><count>4</count><count color="green">2</count></line>
<line><count>4</count><count color="green">2</count></line>
<line><count color="green">2</count></line>
</clues>
</puzzle>
</puzzleset>
