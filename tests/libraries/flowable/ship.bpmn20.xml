<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"
    xmlns:flowable="http://flowable.org/bpmn" targetNamespace="shop">
  <process id="ship" isExecutable="true">
    <startEvent id="begin"/>
    <sequenceFlow id="a" sourceRef="begin" targetRef="price"/>
    <serviceTask id="price" flowable:class="app.Main$Price"/>
    <sequenceFlow id="b" sourceRef="price" targetRef="pack"/>
    <userTask id="pack" name="Pack ${order.item}"/>
    <sequenceFlow id="c" sourceRef="pack" targetRef="done"/>
    <endEvent id="done"/>
  </process>
</definitions>
