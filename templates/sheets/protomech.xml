{# One ProtoMech's strip of a record sheet, five of which make a Point's page. Lengths are millimetres, and type
   sizes are points. docs/templates.md explains the elements, the blocks and the data in `protomech`. #}

<column format="1" name="strip" gap="0.5">

  <row name="heading" height="5.8" underline="rule" inset="0 0 0.7 0" gap="2">
    <block name="title"/>
    <block name="badges" width="fit"/>
    <text name="facts" size="7" width="44" align="right">{{ protomech.facts }}</text>
    <text label="Walk" size="11" face="black" width="fit">{{ protomech.walk_mp }}</text>
    <text label="Run" size="11" face="black" width="fit">
      {{ protomech.run_mp }}{% if protomech.boosted_run_mp != protomech.run_mp %} [{{ protomech.boosted_run_mp }}]{% endif %}
    </text>
    {% if protomech.jump_mp or not protomech.underwater_mp %}
    <text label="Jump" size="11" face="black" width="fit">{{ protomech.jump_mp }}</text>
    {% endif %}
    {% if protomech.underwater_mp %}
    <text label="Underwater" size="11" face="black" width="fit">{{ protomech.underwater_mp }}</text>
    {% endif %}
    <text label="BV" size="11" face="black" width="fit">{{ protomech.bv }}</text>
  </row>

  <row name="body" gap="2">
    {# Each list takes the height that it needs. If they do not all fit, they continue on another page. #}
    <column name="lists" flow="yes">
      <block name="warrior"/>
      <block name="weapons"/>
      <block name="ammunition"/>
      <block name="notes"/>
      <block name="extra-pips"/>
    </column>
    <block name="hits" width="56"/>
    <block name="diagram" width="56"/>
  </row>

</column>
