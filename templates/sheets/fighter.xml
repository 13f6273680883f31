{# A fighter's record sheet: the page inside its margins, above the footer. Lengths are millimetres, and type
   sizes are points. docs/templates.md explains the elements, the blocks and the data in `fighter`. #}

<column format="1" name="sheet" gap="1.8">

  <row name="masthead" height="14.5" after="2" underline="heavy" inset="0 0 1.2 0" gap="1.2">
    <column name="names" after="2.5">
      <row name="title line" height="8.3">
        <block name="title"/>
        <block name="badges" width="fit"/>
      </row>
      <text name="facts" size="8">{{ fighter.facts }}</text>
    </column>
    <block name="thrust" width="fit"/>
    <block name="battle-value" width="fit"/>
  </row>

  <row name="middle" gap="2.5">

    {# Each list takes the height that it needs. If they do not all fit, they continue on a second page. #}
    <column name="lists" flow="yes">
      <block name="pilot"/>
      <block name="weapons"/>
      <block name="notes"/>
      <block name="ammunition"/>
      <block name="modular-armor"/>
      <block name="extra-pips"/>
      <block name="bombs"/>
      {# These and the ruled lines are drawn only if there is room left for them. #}
      {% if options.reference %}
      <block name="to-hit-modifiers"/>
      <block name="control-rolls"/>
      {% endif %}
      <block name="ruled-lines"/>
    </column>

    <column name="damage" width="102" gap="1.8">
      <block name="armor"/>
      <block name="criticals" height="31"/>
    </column>

  </row>

  {% if options.reference %}
  <block name="hit-location" height="31"/>
  {% endif %}

  {# A conventional fighter tracks no heat, which leaves more room to write in its log. #}
  <block name="flight-log" height="{{ 36 if fighter.conventional else 26 }}"/>
  {% if not fighter.conventional %}
  <block name="heat" height="24.3"/>
  {% endif %}

</column>
