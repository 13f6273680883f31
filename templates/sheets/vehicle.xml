{# A combat vehicle's record sheet: the page inside its margins, above the footer. Lengths are millimetres, and
   type sizes are points. docs/templates.md explains the elements, the blocks and the data in `vehicle`. #}

<column format="1" name="sheet" gap="1.8">

  <row name="masthead" height="14.5" after="2" underline="heavy" inset="0 0 1.2 0" gap="1.2">
    <column name="names" after="2.5">
      {% if vehicle.blank %}
      <text height="7.5" label="Vehicle"/>
      <row gap="3">
        <text label="Tech base"/>
        <text label="Engine"/>
        <text label="Year" width="24"/>
      </row>
      {% else %}
      <row name="title line" height="8.3">
        <block name="title"/>
        <block name="badges" width="fit"/>
      </row>
      <text name="facts" size="8">{{ vehicle.facts }}</text>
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
      <block name="modular-armor"/>
      <block name="extra-pips"/>
      {% if options.reference %}
      <block name="cluster-hits"/>
      {# This and the ruled lines are drawn only if there is room left for them. #}
      <block name="to-hit-modifiers"/>
      {% endif %}
      <block name="turn-log"/>
      <block name="ruled-lines"/>
    </column>

    {# On narrow paper the diagram gives way, so that the lists keep 90 mm. #}
    <column name="damage" width="105.5" max-width="{{ room.width - 92.5 }}" gap="1.8">
      <block name="diagram"/>
      <block name="critical-damage" height="33"/>
    </column>

  </row>

  {% if options.reference %}
  {% set vtol = vehicle.motive == "vtol" %}
  {# A superheavy's hull has two more sides to attack. A turret and a rotor each have their own critical hits. #}
  <block name="hit-location" height="{{ 27.5 if vehicle.superheavy and not vtol else 21.4 }}"/>
  {% if not vtol %}
  <block name="motive-damage" height="11.2"/>
  {% endif %}
  <block name="critical-hits" height="{{ 24 + (3.4 if vehicle.turrets else 0) + (3.4 if vtol else 0) }}"/>
  {% endif %}

</column>
