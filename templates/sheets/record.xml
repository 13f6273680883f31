{# A 'Mech's record sheet: the page inside its margins, above the footer. Lengths are millimetres, and type
   sizes are points. docs/templates.md explains the elements, the blocks and the data in `record`. #}

<column format="1" name="sheet" gap="1.8">

  <row name="masthead" height="14.5" after="2" underline="heavy" inset="0 0 1.2 0" gap="1.2">
    <column name="names" after="2.5">
      {% if record.blank %}
      <column width="{{ room.width - 78 }}">
        <text height="7.5" label="'Mech"/>
        <row gap="3">
          <text label="Tech base"/>
          <text label="Engine"/>
          <text label="Year" width="24"/>
        </row>
      </column>
      {% else %}
      <row name="title line" height="8.3">
        <block name="title"/>
        <block name="badges" width="fit"/>
      </row>
      <text name="facts" size="8">{{ record.facts }}</text>
      {% endif %}
    </column>
    <block name="movement" width="fit"/>
    <block name="battle-value" width="fit"/>
  </row>

  <row name="middle" gap="2.5">

    {# Each list takes the height that it needs. If they do not all fit, they continue on a second page. #}
    <column name="lists" flow="yes">
      <block name="crew"/>
      <block name="weapons"/>
      <block name="notes"/>
      <block name="ammunition"/>
      <block name="shields"/>
      <block name="extra-pips"/>
      {% if options.reference %}
      <block name="hit-location"/>
      {# These and the ruled lines are drawn only if there is room left for them. #}
      <block name="to-hit-modifiers"/>
      <block name="punch-and-kick"/>
      <block name="turn-log"/>
      {% endif %}
      <block name="ruled-lines"/>
    </column>

    {# On narrow paper the diagrams give way, so that the lists keep 90 mm. #}
    <column name="diagrams" width="105.5" max-width="{{ room.width - 92.5 }}" gap="1.8">
      {# A superheavy tripod's structure needs more of the height. #}
      <block name="armor" height="{{ 60 if record.body == 'tripod' and record.structure.CT > 35 else 62 }}%"/>
      <row name="lower diagrams" gap="1.5">
        <block name="structure" width="63.5%"/>
        <block name="rear-armor"/>
      </row>
    </column>

  </row>

  <block name="critical-slots" height="62.8"/>

  <block name="heat" height="21.4"/>

</column>
